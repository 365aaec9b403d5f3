// Each rank reads or writes its own block through MPI-IO. It opens the file by itself, since a rank whose
// disk fails inside one of MPI-IO's collectives would leave the others waiting.

#include <climits>
#include <cstring>
#include <filesystem>

#include "files/binary.hpp"
#include "files/failure.hpp"
#include "files/load.hpp"
#include "files/output.hpp"
#include "mpi/localiser.hpp"
#include "mpi/transport.hpp"
#include "plan/planner.hpp"

namespace tatu::detail::ranks {
namespace {

constexpr int header_rank = 0;

class File {
 public:
  enum class Mode : std::uint8_t { reading, writing };

  File(const std::string& name, Mode mode) : is_writing_(mode == Mode::writing) {
#ifdef OPEN_MPI
    // It makes other names from this one in buffers of 256 bytes, and aborts if they overflow.
    constexpr std::size_t longest_name = 230;
    if (name.size() > longest_name) fail("the path is too long for Open MPI");
#endif
    check(MPI_File_open(MPI_COMM_SELF, name.c_str(), is_writing_ ? MPI_MODE_RDWR : MPI_MODE_RDONLY,
                        MPI_INFO_NULL, &handle_));
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    if (handle_ != MPI_FILE_NULL) MPI_File_close(&handle_);
  }

  /// Moves this rank's block of the elements that start at `offset`, in the file's order, and closes the
  /// file.
  void move(const Block& block, const Division& division, const files::Header& header, uword offset) {
    const uword fast = header.is_row_major ? 1 : 0;
    const uword element = size_of(header.type);
    const uword stride = header.shape[fast] * element;
    // The block is one run of bytes, or a run in each of the file's columns.
    const bool is_strided = division.dim() == fast;
    const uword runs = is_strided ? header.shape[1 - fast] : 1;
    const uword run_bytes = block.rows * block.cols * element / runs;
    offset += division.first() * (is_strided ? element : stride);
    const uword runs_at_once = std::max<uword>(round_bytes / run_bytes, 1);
    for (uword run = 0; run < runs; run += runs_at_once) {
      for (uword done = 0; done < run_bytes; done += round_bytes) {
        const uword count = std::min(runs - run, runs_at_once);
        const uword bytes = std::min<uword>(run_bytes - done, round_bytes);
        view(offset + run * stride + done, count, bytes, stride);
        move(block, {run * run_bytes + done, count * bytes});
      }
    }
    check(MPI_File_close(&handle_));
  }

 private:
  void view(uword offset, uword runs, uword run_bytes, uword stride) {
    MPI_Datatype type = MPI_DATATYPE_NULL;
    MPI_Type_create_hvector(static_cast<int>(runs), static_cast<int>(run_bytes),
                            static_cast<MPI_Aint>(stride), MPI_BYTE, &type);
    MPI_Type_commit(&type);
    const int status =
        MPI_File_set_view(handle_, static_cast<MPI_Offset>(offset), MPI_BYTE, type, "native", MPI_INFO_NULL);
    MPI_Type_free(&type);
    check(status);
  }

  void move(const Block& block, ByteRange range) {
    const Stage stage(block, {range}, Stage::For::files);
    const auto bytes = static_cast<int>(range.bytes);
    MPI_Status status{};
    if (is_writing_) stage.load();
    check(is_writing_ ? MPI_File_write_at(handle_, 0, stage.pointer(), bytes, MPI_BYTE, &status)
                      : MPI_File_read_at(handle_, 0, stage.pointer(), bytes, MPI_BYTE, &status));
    int moved = 0;
    MPI_Get_count(&status, MPI_BYTE, &moved);
    if (moved != bytes)
      fail("only " + std::to_string(moved) + " of " + files::counted(range.bytes, "byte") + " were moved");
    if (!is_writing_) stage.store();
  }

  void check(int status) const {
    if (status == MPI_SUCCESS) return;
    std::array<char, MPI_MAX_ERROR_STRING> text{};
    int length = 0;
    MPI_Error_string(status, text.data(), &length);
    fail(text.data());
  }
  [[noreturn]] void fail(const std::string& cause) const {
    files::fail((is_writing_ ? "cannot write: " : "cannot read: ") + cause);
  }

  bool is_writing_;
  MPI_File handle_ = MPI_FILE_NULL;
};

/// A block as the file had it, for the conversions of `read_binary`.
class BlockInput : public files::Input {
 public:
  explicit BlockInput(const Block& block) : block_(block) {}

  uword reach(uword end) override { return std::min(end, block_.rows * block_.cols * size_of(block_.type)); }
  void read(uword offset, void* target, std::size_t bytes) const override {
    if (bytes != 0) std::memcpy(target, block_.pointer<std::byte>() + offset, bytes);
  }

 private:
  Block block_;
};

// A pipe would keep one rank waiting, and the others with it.
void require_regular_if_present(const std::string& name) {
  std::error_code ignored;
  const auto status = std::filesystem::status(name, ignored);
  if (exists(status) && !is_regular_file(status)) files::fail("it is not a regular file");
}

bool succeeds(Group& group, const Signature& signature, std::string_view who, const std::string& name,
              const std::function<void()>& work) {
  try {
    group.together(Signature(signature).add(name), work);
    return true;
  } catch (const mpi::Error& error) {
    if (group.rank() == header_rank) files::warn_about(who, &name, error.what());
    return false;
  }
}

Expression read_block(const std::string& name, files::Header header, uword offset, const Division& division,
                      ElementType type) {
  Backend& backend = current_backend();
  const bool is_ready = header.type == type && !header.is_swapped && !header.is_row_major;
  const Shape shape = division.block_shape(header.shape);
  const Array stored(is_ready ? backend : host_backend(), header.type, shape.rows, shape.cols);
  if (!stored.is_empty()) File(name, File::Mode::reading).move(stored, division, header, offset);
  if (is_ready) return stored.values();

  BlockInput input(stored);
  files::Cursor cursor(input);
  header.shape = shape;
  files::Elements elements = files::read_binary(cursor, header, type);
  for (const std::string& warning : elements.warnings) files::warn_about("load()", &name, warning);
  if (backend.is_host()) return leaf_for(std::move(elements.buffer), type, shape);
  const Array block(backend, type, shape.rows, shape.cols);
  if (!block.is_empty()) backend.upload(block.address(), elements.data(), elements.buffer.bytes());
  return block.values();
}

}  // namespace

bool save(const Expression& source, uword dims, const std::string& name, file_type type) {
  Localiser rehearsal = Localiser::rehearsal();
  const Shape shape = source.shape();
  const Division division =
      rehearsal.lower(source).division.value_or(Division(mpi::by_cols(rehearsal.communicator()), shape));
  Group& group = division.group();
  const Signature signature = rehearsal.signature("save").add(static_cast<int>(type));
  std::optional<Contiguous> block;
  group.together(signature, [&] {
    const Expression values = Localiser::performance().lower(source).block(division);
    block.emplace(device_of({values}), values);
  });
  return succeeds(group, signature, "save()", name, [&] {
    if (type != arma_binary && type != npy_binary)
      files::fail("a distributed matrix is saved as arma_binary or npy_binary");
    const std::string header = type == npy_binary ? files::npy_header(source.type(), shape, dims)
                                                  : files::arma_header(source.type(), shape, dims, false);
    std::unique_ptr<files::Output> output;
    std::array<char, PATH_MAX> draft{};
    if (group.rank() == header_rank) {
      require_regular_if_present(name);
      output = files::Output::open(name);
      if (output->draft_name().copy(draft.data(), draft.size() - 1) == 0)
        files::fail("it is not a regular file");
      output->write(header);
    }
    broadcast_value(group, draft, header_rank);
    if (!block->is_empty())
      File(draft.data(), File::Mode::writing)
          .move(*block, division, {.type = source.type(), .shape = shape}, header.size());
    group.agree(signature);
    if (output) output->finish();
  });
}

Expression load(const std::string& name, file_type format, ElementType type, Form form,
                const mpi::Partition& partition) {
  Group& group = partition.communicator.group();
  Expression result;
  const bool has_succeeded = succeeds(group, Signature("load").add(name_of(type)), "load()", name, [&] {
    if (format != auto_detect && format != arma_binary && format != npy_binary)
      files::fail("a distributed matrix is loaded from arma_binary or npy_binary");
    struct {
      files::Header header;
      uword offset = 0;
    } found;
    if (group.rank() == header_rank) {
      require_regular_if_present(name);
      std::tie(found.header, found.offset) = files::locate_elements(name, format);
      found.header.shape = files::shape_for(form, found.header.shape);
      if (is_vector_or_empty(found.header.shape)) found.header.is_row_major = false;
    }
    broadcast_value(group, found, header_rank);
    const Division division(partition, found.header.shape);
    result = stand_in(
        {{read_block(name, found.header, found.offset, division, type), found.header.shape, division}});
  });
  return has_succeeded ? std::move(result) : Expression();
}

}  // namespace tatu::detail::ranks

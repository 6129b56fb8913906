// A file system that asks `clang_events.find_file` about every path.
#include "cxx/clang_unit.hpp"

#include <llvm/Support/VirtualFileSystem.h>

namespace vfs = llvm::vfs;

namespace
{

vfs::Status status_of(const llvm::Twine &path, const clang_file &file)
{
    using llvm::sys::fs::file_type;
    const file_type type =
        file.kind == CLANG_FILE_DIRECTORY ? file_type::directory_file : file_type::regular_file;
    return {
        path, {file.device, file.inode}, llvm::sys::toTimePoint(file.modified), 0, 0, file.length,
        type, llvm::sys::fs::all_read};
}

struct OpenFile final : vfs::File {
    vfs::Status known;
    llvm::StringRef text;

    OpenFile(const llvm::Twine &path, const clang_file &file)
        : known(status_of(path, file)), text(file.text, file.length)
    {
    }

    llvm::ErrorOr<vfs::Status> status() override
    {
        return known;
    }

    llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine &, int64_t, bool,
                                                                 bool) override
    {
        return llvm::MemoryBuffer::getMemBuffer(text, known.getName());
    }

    std::error_code close() override
    {
        return {};
    }
};

struct FileSystem final : vfs::FileSystem {
    const clang_events &events;

    explicit FileSystem(const clang_events &callbacks) : events(callbacks)
    {
    }

    llvm::ErrorOr<vfs::Status> status(const llvm::Twine &path) override
    {
        const clang_file file = events.find_file(events.context, path.str().c_str(), false);
        if (file.kind == CLANG_FILE_ABSENT)
            return std::error_code(file.error, std::generic_category());
        return status_of(path, file);
    }

    llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine &path) override
    {
        const clang_file file = events.find_file(events.context, path.str().c_str(), true);
        if (file.kind == CLANG_FILE_ABSENT)
            return std::error_code(file.error, std::generic_category());
        return std::unique_ptr<vfs::File>(std::make_unique<OpenFile>(path, file));
    }

    vfs::directory_iterator dir_begin(const llvm::Twine &, std::error_code &error) override
    {
        error = std::make_error_code(std::errc::operation_not_permitted);
        return {};
    }

    std::error_code setCurrentWorkingDirectory(const llvm::Twine &) override
    {
        return std::make_error_code(std::errc::operation_not_permitted);
    }

    llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override
    {
        return std::string(".");
    }
};

} // namespace

llvm::IntrusiveRefCntPtr<vfs::FileSystem> make_file_system(const clang_events &events)
{
    return llvm::makeIntrusiveRefCnt<FileSystem>(events);
}

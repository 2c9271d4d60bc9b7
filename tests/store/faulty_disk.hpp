#pragma once

#include <sqlite3.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdint>

namespace hearsay::store {

/// Stands in for the system call that this process's SQLite writes with. Make it before any store is open.
class FaultyDisk {
public:
    FaultyDisk() { install(reinterpret_cast<sqlite3_syscall_ptr>(&write_at)); }
    FaultyDisk(const FaultyDisk&) = delete;
    FaultyDisk& operator=(const FaultyDisk&) = delete;
    ~FaultyDisk() {
        mend();
        install(nullptr);
    }

    /// After that many more bytes, which may end in the middle of a write, every write fails with this errno.
    static void fail_with(int cause, int64_t after_bytes = 0) {
        room = after_bytes;
        error = cause;
    }
    static void mend() { error = 0; }

private:
    static void install(sqlite3_syscall_ptr call) {
        sqlite3_vfs* const files = sqlite3_vfs_find(nullptr);
        for (const char* name : {"pwrite", "pwrite64"})
            if (files->xGetSystemCall(files, name) != nullptr) files->xSetSystemCall(files, name, call);
    }

    static ssize_t write_at(int file, const void* bytes, size_t count, off_t offset) {
        const int cause = error;
        if (cause == 0) return pwrite(file, bytes, count, offset);
        const int64_t left = room.fetch_sub(static_cast<int64_t>(count));
        if (left > 0) return pwrite(file, bytes, std::min(count, static_cast<size_t>(left)), offset);
        errno = cause;
        return -1;
    }

    static inline std::atomic<int> error = 0;
    static inline std::atomic<int64_t> room = 0;
};

}  // namespace hearsay::store

#include "store/compression.hpp"

#include <zstd.h>

#include <memory>

namespace hearsay::store {

std::string compress(std::string_view bytes) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    const size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) throw StoreError(std::string("cannot compress: ") + ZSTD_getErrorName(size));
    frame.resize(size);
    return frame;
}

std::string decompress(std::string_view frame) {
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    ZSTD_DCtx_reset(context.get(), ZSTD_reset_session_only);
    // The frame's declared size may itself be corrupt, so grow the buffer only as it fills.
    std::string bytes(4 * frame.size() + 64, '\0');
    ZSTD_inBuffer in{frame.data(), frame.size(), 0};
    ZSTD_outBuffer out{bytes.data(), bytes.size(), 0};
    while (const size_t wanted = ZSTD_decompressStream(context.get(), &out, &in)) {
        if (ZSTD_isError(wanted) != 0)
            throw CorruptionError(std::string("it cannot be unpacked (") + ZSTD_getErrorName(wanted) + ")");
        if (out.pos < out.size && in.pos == in.size) throw CorruptionError("it is cut short");
        if (out.pos == out.size) bytes.resize(2 * bytes.size());
        out = {bytes.data(), bytes.size(), out.pos};
    }
    if (in.pos < in.size) throw CorruptionError("it goes on past its end");
    bytes.resize(out.pos);
    return bytes;
}

}  // namespace hearsay::store

find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
hearsay_module(store USES scenario LIBRARIES hearsay_save_proto SQLite::SQLite3 Threads::Threads ${ZSTD_LIBRARY})

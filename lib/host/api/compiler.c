/* Makes and frees compilers. */
#include "api/compiler.h"

#include "api/libraries.h"
#include "pool/locate.h"
#include "protocol/wire.h"
#include "support/system.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    WORKERS_PER_PROCESSOR = 2,
    DEFAULT_IDLE_MS = 10000,
    DEFAULT_TIMEOUT_MS = 30000,
    LARGEST_SOURCE_BYTES = 1 << 30, /* Clang counts source positions in 31 bits */
    DEFAULT_DISK_CACHE_BYTES = 256 << 20
};

static const uint64_t DEFAULT_MEMORY_BYTES = UINT64_C(2) << 30;

bool copy_open_struct(void *own, size_t own_size, const void *given)
{
    const size_t given_size = *(const size_t *)given;
    memcpy(own, given, given_size < own_size ? given_size : own_size);
    return given_size >= sizeof given_size;
}

static void fill_in_defaults(ocfe_config *config)
{
    if (!config->max_workers) {
        const long processors = sysconf(_SC_NPROCESSORS_ONLN);
        config->max_workers = WORKERS_PER_PROCESSOR * (processors > 0 ? (uint32_t)processors : 1);
    }
    if (!config->idle_ms)
        config->idle_ms = DEFAULT_IDLE_MS;
    if (!config->timeout_ms)
        config->timeout_ms = DEFAULT_TIMEOUT_MS;
    if (!config->max_source_bytes)
        config->max_source_bytes = OCFE_DEFAULT_MAX_SOURCE_BYTES;
    if (config->max_source_bytes > LARGEST_SOURCE_BYTES)
        config->max_source_bytes = LARGEST_SOURCE_BYTES;
    if (!config->max_memory_bytes)
        config->max_memory_bytes = DEFAULT_MEMORY_BYTES;
    if (!config->disk_cache_bytes)
        config->disk_cache_bytes = DEFAULT_DISK_CACHE_BYTES;
}

static const char *keep_path(buffer *storage, const char *path)
{
    if (path && *path)
        system_append_absolute_path(storage, path);
    return storage->data;
}

/* Two builds of one version may differ, so the engine's files are part of its identity. */
static bool identify_engine(const ocfe_config *config, digest *identity)
{
    static const char versions[] = WIRE_GREETING OCFE_TRANSLATOR_VERSION;
    buffer path = {0};
    buffer error = {0};
    struct stat file;
    const bool found =
        locate(config->worker_directory, config->in_process ? ENGINE_FILE : WORKER_FILE, &path,
               &error) == OCFE_OK &&
        stat(path.data, &file) == 0;
    buffer_free(&path);
    buffer_free(&error);
    if (found) {
        const int64_t facts[] = {file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
        *identity = digest_extend(digest_extend(libraries_identify(), versions, sizeof versions),
                                  facts, sizeof facts);
    }
    return found;
}

static void set_up_cache(cache *results, const ocfe_config *config)
{
    results->memory.max_bytes = config->memory_cache_bytes;
    results->disk.max_bytes = config->disk_cache_bytes;
    if (config->cache_directory && identify_engine(config, &results->disk.engine))
        results->disk.directory = config->cache_directory;
}

static ocfe_status set_up(ocfe_compiler *self, const ocfe_config *given)
{
    ocfe_config *config = &self->config;
    if (given && !copy_open_struct(config, sizeof *config, given))
        return OCFE_ERROR_ARGUMENT;
    fill_in_defaults(config);
    config->worker_directory = keep_path(&self->worker_directory, config->worker_directory);
    config->cache_directory = keep_path(&self->cache_directory, config->cache_directory);
    if (self->worker_directory.failed || self->cache_directory.failed)
        return OCFE_ERROR_MEMORY;
    self->workers.config = config;
    self->engines.config = config;
    set_up_cache(&self->results, config);
    return OCFE_OK;
}

ocfe_status ocfe_compiler_create(const ocfe_config *config, ocfe_compiler **compiler)
{
    if (!compiler)
        return OCFE_ERROR_ARGUMENT;
    *compiler = NULL;
    ocfe_compiler *self = calloc(1, sizeof *self);
    const ocfe_status status = self ? set_up(self, config) : OCFE_ERROR_MEMORY;
    if (status == OCFE_OK)
        *compiler = self;
    else
        ocfe_compiler_free(self);
    return status;
}

void ocfe_compiler_warm_up(ocfe_compiler *compiler)
{
    if (compiler && !compiler->config.in_process)
        pool_warm_up(&compiler->workers);
}

void ocfe_compiler_free(ocfe_compiler *compiler)
{
    if (!compiler)
        return;
    pool_drain(&compiler->workers);
    in_process_free(&compiler->engines);
    cache_free(&compiler->results);
    buffer_free(&compiler->worker_directory);
    buffer_free(&compiler->cache_directory);
    free(compiler);
}

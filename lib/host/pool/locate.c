#include "pool/locate.h"

#include "protocol/wire.h"
#include "support/text.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char SHARED_LIBRARY_PREFIX[] = "libocfe.so";

/* The directory of the library or program that holds this code. */
static char own_directory[PATH_MAX];
static bool is_shared_library;

/* The loader's name for a library may be relative, so this cannot wait for a first build. */
__attribute__((constructor)) static void find_own_directory(void)
{
    Dl_info symbol;
    struct link_map *module = NULL;
    const bool is_library = dladdr1(own_directory, &symbol, (void **)&module, RTLD_DL_LINKMAP) &&
                            module->l_name[0] != '\0';
    if (!realpath(is_library ? module->l_name : "/proc/self/exe", own_directory)) {
        own_directory[0] = '\0';
        return;
    }
    char *slash = strrchr(own_directory, '/');
    *slash = '\0';
    is_shared_library = starts_with(slash + 1, SHARED_LIBRARY_PREFIX);
}

typedef struct search {
    const char *name;
    buffer *path;
    buffer tried;
} search;

static bool look_in(search *self, const char *directory, const char *below)
{
    buffer_truncate(self->path, 0);
    buffer_printf(self->path, "%s%s/%s", directory, below, self->name);
    if (self->path->failed || access(self->path->data, F_OK) == 0)
        return true;
    buffer_printf(&self->tried, "%s'%s'", self->tried.size ? ", " : "", self->path->data);
    return false;
}

/* The static library ends up in a file of its user's, which may be anywhere. */
static bool look_in_usual_places(search *self)
{
    if (look_in(self, own_directory, "/ocfe"))
        return true;
    return !is_shared_library && (look_in(self, own_directory, "/../" OCFE_LIBDIR "/ocfe") ||
                                  look_in(self, OCFE_INSTALL_PRIVATE_DIR, ""));
}

ocfe_status locate(const char *directory, const char *name, buffer *path, buffer *error)
{
    search self = {.name = name, .path = path};
    const bool found = directory ? look_in(&self, directory, "") : look_in_usual_places(&self);
    if (!found)
        buffer_printf(error, "cannot find %s; looked for %s", name, buffer_text(&self.tried));
    buffer_free(&self.tried);
    if (path->failed)
        return OCFE_ERROR_MEMORY;
    return found ? OCFE_OK : OCFE_ERROR_INTERNAL;
}

ocfe_status check_greeting(const char *path, const char *greeting, buffer *error)
{
    if (greeting && strcmp(greeting, WIRE_GREETING) == 0)
        return OCFE_OK;
    buffer_printf(error, "'%s' does not match this library: it is %.100s, not " WIRE_GREETING, path,
                  greeting ? greeting : "something else");
    return OCFE_ERROR_INTERNAL;
}

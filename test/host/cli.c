/* ocfe-compile, run through a shell as its users run it. */
#include "host/harness.h"

#include <jansson.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define BAD_KERNEL "kernel void k(global int *o) {\n    *o = nothing;\n}\n"

/* Leaves what `script` printed in the files "out" and "err". */
static void expect_exit(int expected, const char *script)
{
    buffer line = {0};
    buffer_printf(&line, "{ %s\n} >out 2>err", script);
    const int status = system(line.data);
    buffer_free(&line);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != expected)
        fail_msg("%s: wait status %#x:\n%s", script, status, get_file("err").data);
}

static void expect_in(const char *path, const char *text)
{
    buffer content = get_file(path);
    if (!memmem(buffer_text(&content), content.size, text, strlen(text)))
        fail_msg("expected \"%s\" in %s:\n%s", text, path, buffer_text(&content));
    buffer_free(&content);
}

static void expect_error(int status, const char *script, const char *text)
{
    expect_exit(status, script);
    expect_in("err", text);
}

static void each_kind_of_output_has_its_place(void **state)
{
    (void)state;
    put_file("src/k.cl", "kernel void k(global int *o) { *o = N; }\n");
    expect_exit(0, "ocfe-compile -DN=7 src/k.cl && ocfe-compile -S -D N=7 src/k.cl");
    expect_in("k.spv", "\x03\x02\x23\x07");
    expect_in("k.spvasm", "OpEntryPoint Kernel");
    expect_exit(0, "ocfe-compile -E src/k.cl -- -D N=7");
    expect_in("out", "*o = 7;");
    expect_exit(0, "ocfe-compile -DN=7 - <src/k.cl | cmp - k.spv");
    expect_exit(0, "ocfe-compile -DN=7 --in-process src/k.cl -o /dev/stdout | cmp - k.spv");
    expect_exit(0, "rm k.*; ocfe-compile -DN=7 -fsyntax-only src/k.cl && test ! -e k.spv");
    expect_exit(0, "ocfe-compile --help && ocfe-compile --version");
    expect_in("out", "Usage:");
    expect_in("out", ocfe_version()->llvm);
}

static void constants_take_values_of_their_types(void **state)
{
    (void)state;
    put_file("k.cl", "#define C __spirv_SpecConstant\n"
                     "kernel void k(global double *o) {\n"
                     "  *o = C(0, B) + C(1, (char)I) + C(2, 0.h + H) + C(3, 0.f + F) + C(4, 0. + "
                     "D) + C(5, 0UL + L);\n"
                     "}\n");
    expect_exit(0,
                "ocfe-compile k.cl -DB=true -DI=-128 -DH=0.1h -DF=-0.1f -DD=1e300 -DL=-1 -o new.spv"
                " && ocfe-compile k.cl -DB=false -DI=0 -DH=0 -DF=0 -DD=0 -DL=0"
                " && ocfe-compile k.spv --specialize=0=true --specialize=1=7 --specialize 1=-128"
                " --specialize=2=0.1 --specialize=3=-0.1f --specialize=4=1e300"
                " --specialize=0x5=0xFFFFFFFFFFFFFFFF --reflect=set.json"
                " && ocfe-compile new.spv --reflect=new.json -o /dev/null"
                " && cmp set.json new.json && ocfe-compile -S a.spv");
    expect_in("a.spvasm", "OpSpecConstant %uchar 128");
    static const char *const mistakes[][2] = {{"0=2", "true or false, not '2'"},
                                              {"1=256", "an integer of 8 bits"},
                                              {"1=-129", "an integer"},
                                              {"1=1.5", "an integer"},
                                              {"2=70000", "number of 16 bits"},
                                              {"3=1x", "number of 32 bits"},
                                              {"6=1", "no specialisation constant 6"},
                                              {"size=1", "ID=VALUE"},
                                              {"1=", "ID=VALUE"},
                                              {"1=1 -S", "'-S'"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        buffer line = {0};
        buffer_printf(&line, "ocfe-compile k.spv -o bad.spv --specialize=%s", mistakes[i][0]);
        expect_error(2, line.data, mistakes[i][1]);
        buffer_free(&line);
    }
    assert_false(exists("bad.spv"));
}

static void failures_have_their_status_and_leave_no_output(void **state)
{
    (void)state;
    put_file("k.cl", KERNEL);
    put_file("bad.cl", BAD_KERNEL);
    put_file("old.spv", "old");
    expect_error(1, "ocfe-compile bad.cl -o old.spv", "bad.cl:2:10: error: use of undeclared");
    expect_in("err", "    *o = nothing;\n");
    expect_in("old.spv", "old");
    expect_error(1, "ocfe-compile old.spv -o new.spv", "old.spv");
    expect_error(2, "ocfe-compile k.cl -cl-nonsense", "'-cl-nonsense'");
    expect_error(2, "ocfe-compile k.cl --nonsense", "'--nonsense'");
    expect_error(2, "ocfe-compile k.cl --timeout=soon", "'--timeout'");
    expect_error(2, "ocfe-compile k.cl -o", "needs a value");
    expect_error(2, "ocfe-compile", "no input");
    expect_error(2, "ocfe-compile missing.cl", "'missing.cl'");
    expect_error(2, "ocfe-compile k.cl -o ./k.cl", "overwrite");
    expect_error(2, "ocfe-compile k.cl -o nowhere/k.spv", "cannot write");
    expect_error(2, "ocfe-compile -c k.cl bad.cl -o both.spv", "only one input");
    expect_error(2, "ocfe-compile k.cl other/k.cl", "both be written");
    expect_error(2, "ocfe-compile k.cl --reflect=k.spv", "both be written");
    expect_error(3, "ocfe-compile k.cl --max-source=10", "size limit");
    expect_error(3, "ocfe-compile --max-source=1M /dev/zero", "size limit");
    expect_error(3, "ocfe-compile k.cl --worker-dir=nowhere", "nowhere/ocfe-worker");
    expect_error(3, "echo sleep 99999 | ocfe-compile --worker-dir=\"$MOCK\" --timeout 0.1 - -o x",
                 "time limit");
    expect_error(3, "ocfe-compile k.cl -o /dev/full", "No space");
    expect_error(3, "ulimit -f 1; printf %9999s | ocfe-compile --worker-dir=\"$MOCK\" - -o x",
                 "cannot write 'x'");
    assert_int_equal(count_entries("."), 5);
}

static void special_outputs_are_not_replaced(void **state)
{
    (void)state;
    put_file("k.cl", KERNEL);
    expect_exit(0, "ocfe-compile k.cl && mkfifo pipe && { cat pipe >piped & } &&"
                   "ocfe-compile k.cl -o pipe && wait && test -p pipe && cmp piped k.spv");
    expect_exit(0, "echo old >real && ln -s real link && ocfe-compile k.cl -o link &&"
                   "test -L link && cmp real k.spv");
    expect_exit(0, "ln -s /dev/null null && ocfe-compile -MD k.cl -o null && test -c null");
    assert_true(exists("k.d") && !exists("null.d"));
}

static void a_kill_leaves_the_old_output_or_the_new(void **state)
{
    (void)state;
    expect_exit(0, "head -c 4000000 /dev/zero >large");
    srand(1);
    for (int round = 0; round < 15 * stress_factor(); round++) {
        put_file("only/output", "old");
        const pid_t child = fork();
        if (child == 0) {
            close(STDERR_FILENO);
            execlp("ocfe-compile", "ocfe-compile", "--worker-dir", MOCK_DIR, "large", "-o",
                   "only/output", NULL);
            _exit(127);
        }
        usleep(rand() % 40000);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        expect_exit(0, "printf old | cmp - only/output || cmp large only/output");
        expect_exit(0, "for f in only/.ocfe*; do test ! -e $f || cmp large $f || exit; done");
    }
}

static void several_files_are_built_or_linked(void **state)
{
    (void)state;
    put_file("main.cl", "int twice(int);\nkernel void k(global int *o) { *o = twice(*o); }\n");
    put_file("twice.cl", "int twice(int x) { return 2 * x; }\n");
    put_file("bad.cl", BAD_KERNEL);
    expect_error(1, "ocfe-compile -j3 -c main.cl bad.cl twice.cl", "bad.cl:2");
    assert_true(exists("main.spv") && exists("twice.spv") && !exists("bad.spv"));
    expect_exit(0, "ocfe-compile --validate -j 2 main.cl twice.cl -o sources.spv &&"
                   "ocfe-compile -DA main.spv twice.spv -o objects.spv &&"
                   "cmp sources.spv objects.spv");
    expect_exit(0, "ocfe-compile -create-library twice.cl -o library.spv &&"
                   "ocfe-compile -cl-fast-relaxed-math -S main.cl library.spv -o -");
    expect_in("out", "OpEntryPoint");
    expect_error(1, "ocfe-compile main.spv -o alone.spv", "twice");
    expect_error(1, "cp main.spv main.o && ocfe-compile main.o -o x.spv", "must end in .spv");
    expect_error(2, "ocfe-compile -cl-std=CL9 main.spv twice.spv", "-cl-std=CL9");
    expect_error(2, "ocfe-compile -cl-nonsense main.spv twice.spv", "-cl-nonsense");
}

static void odd_names_stay_text(void **state)
{
    (void)state;
    put_file("it's \"a\\\" ядро/h $#:.h", "#define VALUE sizeof TEXT\n");
    put_file("my k.cl", "#include <h $#:.h>\nconstant int check[VALUE == 6 ? 1 : -1] = {0};\n");
    expect_exit(0, "ocfe-compile -MD -MP -I it* '-DTEXT=\"a \\\\ \\\"\"' 'my k.cl'");
    expect_in("my k.d", "my\\ k.spv: my\\ k.cl \\\n  it's\\ \"a\\\"\\ ядро/h\\ $$\\#\\:.h\n");
    expect_in("my k.d", "h\\ $$\\#\\:.h:\n");
    put_file("a;b.cl", KERNEL);
    expect_error(2, "ocfe-compile -MF rules 'a;b.cl' -o k.spv", "cannot hold the name");
    assert_false(exists("k.spv"));
}

static void diagnostics_can_be_json(void **state)
{
    (void)state;
    put_file("caf\xE9 \"\xC3\xA9\".cl", "#warning \"quoted\" \\ text\n" BAD_KERNEL);
    expect_exit(2, "ocfe-compile --diagnostics=json caf* missing.cl");
    json_t *records = json_load_file("err", 0, NULL);
    const char *texts[5];
    int line = 0;
    assert_int_equal(json_unpack(records, "[{s:s, s:s}, {s:s, s:s, s:i}, {s:s, s:n}!]", "message",
                                 &texts[0], "flag", &texts[1], "severity", &texts[2], "file",
                                 &texts[3], "line", &line, "message", &texts[4], "file"),
                     0);
    assert_string_equal(texts[0], "\"quoted\" \\ text");
    assert_string_equal(texts[1], "-W#warnings");
    assert_string_equal(texts[2], "error");
    assert_string_equal(texts[3], "caf\xEF\xBF\xBD \"\xC3\xA9\".cl");
    assert_int_equal(line, 3);
    assert_non_null(strstr(texts[4], "missing.cl"));
    json_decref(records);
}

static bool is_coloured_on_a_terminal(const char *environment)
{
    int screen = -1;
    int terminal = -1;
    assert_int_equal(openpty(&screen, &terminal, NULL, NULL, NULL), 0);
    buffer script = {0};
    buffer_printf(&script, "%s ocfe-compile bad.cl 2>%s", environment, ttyname(terminal));
    expect_exit(1, script.data);
    buffer_free(&script);
    char shown[256];
    const ssize_t bytes = read(screen, shown, sizeof shown);
    assert_true(bytes > 0);
    close(terminal);
    close(screen);
    return memchr(shown, '\033', (size_t)bytes) != NULL;
}

static void only_a_terminal_gets_colour(void **state)
{
    (void)state;
    put_file("bad.cl", BAD_KERNEL);
    assert_true(is_coloured_on_a_terminal("TERM=xterm NO_COLOR="));
    assert_false(is_coloured_on_a_terminal("TERM=xterm NO_COLOR=1"));
    expect_error(1, "ocfe-compile --color=always bad.cl", "\033[");
    expect_error(1, "ocfe-compile bad.cl", "bad.cl:2:10: error:");
}

static void the_conformance_suite_can_call_it(void **state)
{
    (void)state;
    put_file("k.cl", "constant int check[sizeof(size_t) == BYTES ? 1 : -1] = {0};\n" KERNEL);
    put_file("generic", "# OpenCL device info\nCL_DEVICE_ADDRESS_BITS=32\n"
                        "CL_DEVICE_EXTENSIONS=\"\"\nCL_DEVICE_IL_VERSION=\"SPIR-V_1.0\"\n"
                        "CL_DEVICE_VERSION=\"OpenCL 3.0 x\"\nCL_DEVICE_IMAGE_SUPPORT=0\n"
                        "CL_DEVICE_NAME=\"a \"b\"\"\n");
    expect_exit(0, "ocfe-compile --mode=spir-v --source=k.cl --output=one.spv32"
                   " --cl-device-info=generic -- -cl-std=CL3.0 -D BYTES=4 &&"
                   "ocfe-compile --mode binary --source k.cl --output two.spv32"
                   " --cl-device-info generic -- -cl-std=CL3.0 -DBYTES=4 && cmp one.* two.*");
}

static void the_cache_comes_from_a_flag_or_the_environment(void **state)
{
    (void)state;
    put_file("k.cl", KERNEL);
    expect_exit(0, "run() { ocfe-compile --worker-dir=\"$MOCK\" k.cl \"$@\" 2>&1; } &&"
                   "run --cache-dir=cache >miss && export OCFE_CACHE_DIR=cache &&"
                   "run | cmp - miss && ! run --cache-dir= | cmp - miss");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_kind_of_output_has_its_place),
        SCRATCH_TEST(constants_take_values_of_their_types),
        SCRATCH_TEST(failures_have_their_status_and_leave_no_output),
        SCRATCH_TEST(special_outputs_are_not_replaced),
        SCRATCH_TEST(a_kill_leaves_the_old_output_or_the_new),
        SCRATCH_TEST(several_files_are_built_or_linked),
        SCRATCH_TEST(odd_names_stay_text),
        SCRATCH_TEST(diagnostics_can_be_json),
        SCRATCH_TEST(only_a_terminal_gets_colour),
        SCRATCH_TEST(the_conformance_suite_can_call_it),
        SCRATCH_TEST(the_cache_comes_from_a_flag_or_the_environment),
    };
    setenv("PATH", BUILD_DIR "/bin:/usr/bin:/bin", 1);
    setenv("MOCK", MOCK_DIR, 1);
    unsetenv("OCFE_CACHE_DIR");
    return cmocka_run_group_tests(tests, NULL, NULL);
}

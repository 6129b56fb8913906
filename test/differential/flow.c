/* Branches, loops, switches and gotos. They are written both as OpenCL C and as a list of steps,
 * which is then run. A step that holds an assignment or a condition keeps the state of the random
 * numbers that made it, and is run by generating it again from the values of that moment. If that
 * gives another text, a rule has found these values undefined, and the whole attempt is dropped.
 *
 * Each turn of a loop and each goto burns fuel, so the code ends. `trace` records the path. */
#include "differential/generator.h"

#include <string.h>

enum {
    LABELS = 2,
    MOST_NESTING = 2,
    MOST_STEPS = 512,
    CASES = 4,
    FUEL = 9,
    NOWHERE = -1
};

typedef enum step_kind {
    ASSIGN,
    MARK,
    JUMP,
    JUMP_UNLESS,
    JUMP_UNLESS_FUEL,
    SWITCH /* skips as many steps as its expression says */
} step_kind;

typedef struct step {
    step_kind kind;
    uint64_t random;
    const char *text;
    int target; /* an index into `places` */
} step;

typedef struct flow {
    generator *generator;
    const char *name;
    step steps[MOST_STEPS];
    int step_count;
    int places[MOST_STEPS]; /* the first ones are the labels */
    int place_count;
    int label_count;
    unsigned nesting;
    int on_break, on_continue;
} flow;

/* Generates the code of a step, with its effects. */
static const char *perform(generator *self, step_kind kind, unsigned *outcome)
{
    if (kind == ASSIGN) {
        buffer *code = &self->scope->code;
        const size_t start = code->size;
        while (!assignment(self))
            continue;
        const char *line =
            text(self, "%.*s", (int)(code->size - start - 3), code->data + start + 2);
        buffer_truncate(code, start);
        return line;
    }
    const scalar element = kind == SWITCH ? random_integer(self) : BOOL;
    const expression tested = random_expression(self, (type){element, 1});
    *outcome = (unsigned)tested.value.lanes[0].integer % CASES;
    return tested.text;
}

static const char *add_step(flow *self, step_kind kind, int target)
{
    step *added = &self->steps[self->step_count++];
    *added = (step){kind, self->generator->random, NULL, target};
    unsigned outcome = 0;
    if (kind == ASSIGN || kind == JUMP_UNLESS || kind == SWITCH)
        added->text = perform(self->generator, kind, &outcome);
    return added->text;
}

static int new_place(flow *self)
{
    return self->place_count++;
}

static void arrive(flow *self, int place)
{
    self->places[place] = self->step_count;
}

static void place_label(flow *self)
{
    emit(self->generator, "%s_%d:;", self->name, self->label_count);
    arrive(self, self->label_count++);
}

static void write_block(flow *self);

static void write_if(flow *self)
{
    const int otherwise = new_place(self);
    const int end = new_place(self);
    emit(self->generator, "if (%s) {", add_step(self, JUMP_UNLESS, otherwise));
    write_block(self);
    add_step(self, JUMP, end);
    arrive(self, otherwise);
    if (one_in(self->generator, 2)) {
        emit(self->generator, "} else {");
        write_block(self);
    }
    emit(self->generator, "}");
    arrive(self, end);
}

static void write_loop(flow *self)
{
    static const char *const hints[] = {"", "", "_Pragma(\"unroll 2\") ", "_Pragma(\"nounroll\") "};
    const int outer_break = self->on_break;
    const int outer_continue = self->on_continue;
    const int top = new_place(self);
    const int end = self->on_break = new_place(self);
    const int next = self->on_continue = new_place(self);
    const bool tests_first = one_in(self->generator, 2);
    arrive(self, top);
    if (tests_first)
        add_step(self, JUMP_UNLESS_FUEL, end);
    emit(self->generator, "%s%s {", PICK(self->generator, hints),
         tests_first ? "while (fuel-- > 0)" : "do");
    write_block(self);
    arrive(self, next);
    if (tests_first) {
        emit(self->generator, "}");
    } else {
        emit(self->generator, "} while (%s && fuel-- > 0);", add_step(self, JUMP_UNLESS, end));
        add_step(self, JUMP_UNLESS_FUEL, end);
    }
    add_step(self, JUMP, top);
    arrive(self, end);
    self->on_break = outer_break;
    self->on_continue = outer_continue;
}

static void write_switch(flow *self)
{
    generator *writer = self->generator;
    const int outer_break = self->on_break;
    self->on_break = new_place(self);
    emit(writer, "switch (%s & %d) {", add_step(self, SWITCH, NOWHERE), CASES - 1);
    const int first_place = self->place_count;
    for (unsigned i = 0; i < CASES; i++)
        add_step(self, JUMP, new_place(self));
    const unsigned first = below(writer, CASES);
    const unsigned by_default = below(writer, CASES * 2);
    for (unsigned i = 0; i < CASES; i++) {
        const unsigned number = (first + i) % CASES;
        arrive(self, first_place + (int)number);
        emit(writer, number == by_default ? "default:;" : "case %u:;", number);
        if (one_in(writer, 2))
            write_block(self);
        if (one_in(writer, 2)) {
            emit(writer, "break;");
            add_step(self, JUMP, self->on_break);
        }
    }
    emit(writer, "}");
    arrive(self, self->on_break);
    self->on_break = outer_break;
}

static void write_jump(flow *self)
{
    const int skip = new_place(self);
    const char *condition = add_step(self, JUMP_UNLESS, skip);
    const bool breaks = one_in(self->generator, 2);
    int target = breaks ? self->on_break : self->on_continue;
    if (target != NOWHERE && !one_in(self->generator, 3)) {
        emit(self->generator, "if (%s) %s;", condition, breaks ? "break" : "continue");
    } else {
        target = (int)below(self->generator, LABELS);
        emit(self->generator, "if (%s && fuel-- > 0) goto %s_%d;", condition, self->name, target);
        add_step(self, JUMP_UNLESS_FUEL, skip);
    }
    add_step(self, JUMP, target);
    arrive(self, skip);
}

static void write_assignment(flow *self)
{
    emit(self->generator, "%s", add_step(self, ASSIGN, NOWHERE));
}

static void write_block(flow *self)
{
    static void (*const simple[])(flow *) = {write_assignment, write_assignment, write_jump};
    static void (*const compound[])(flow *) = {write_if, write_loop, write_switch};
    generator *writer = self->generator;
    for (unsigned count = self->nesting ? 1 + below(writer, 2) : 2; count; count--) {
        if (self->label_count < LABELS && one_in(writer, 4))
            place_label(self);
        const bool nests = self->nesting < MOST_NESTING && one_in(writer, 1 + 3 * self->nesting);
        self->nesting++;
        (nests ? PICK(writer, compound) : PICK(writer, simple))(self);
        self->nesting--;
    }
    emit(writer, "trace = trace * 31 + %d;", self->step_count);
    add_step(self, MARK, NOWHERE);
}

static bool run(const flow *self, uint32_t *trace)
{
    int fuel = FUEL;
    for (int next = 0; next < self->step_count; next++) {
        const step *now = &self->steps[next];
        unsigned outcome = 0;
        self->generator->random = now->random;
        if (now->text && strcmp(perform(self->generator, now->kind, &outcome), now->text) != 0)
            return false;
        if (now->kind == MARK)
            *trace = *trace * 31 + (uint32_t)next;
        else if (now->kind == SWITCH)
            next += (int)outcome;
        else if (now->kind == JUMP || (now->kind == JUMP_UNLESS && !outcome) ||
                 (now->kind == JUMP_UNLESS_FUEL && fuel-- <= 0))
            next = self->places[now->target] - 1;
    }
    return true;
}

/* Copies the leaves of everything in scope to `saved`, or back from it. */
static void exchange_leaves(generator *self, object *saved, bool restores)
{
    for (unsigned i = 0; i < self->scope->object_count; i++) {
        const object *live = &self->scope->objects[i];
        if (!restores)
            saved[i] = new_object(self, NULL, live->shape, PRIVATE);
        copy_leaves(restores ? live : &saved[i], restores ? &saved[i] : live);
    }
}

bool control_flow(generator *self)
{
    flow code = {.generator = self,
                 .name = new_name(self, "label"),
                 .place_count = LABELS,
                 .on_break = NOWHERE,
                 .on_continue = NOWHERE};
    const size_t start = self->scope->code.size;
    object saved[MOST_OBJECTS];
    exchange_leaves(self, saved, false);
    self->repeats = true;
    self->depth = 2;
    emit(self, "{ int fuel = zero + %d; uint trace = 0;", FUEL);
    write_block(&code);
    while (code.label_count < LABELS)
        place_label(&code);

    const uint64_t random = self->random;
    uint32_t trace = 0;
    exchange_leaves(self, saved, true);
    const bool is_defined = run(&code, &trace);
    self->random = random;
    self->repeats = false;
    self->depth = 0;
    if (!is_defined) {
        exchange_leaves(self, saved, true);
        buffer_truncate(&self->scope->code, start);
        return false;
    }
    check(self, &(expression){"trace", {{UINT, 1}, {{.integer = trace}}}});
    emit(self, "}");
    return true;
}

/* Any bytes as a file of boards. The first byte picks their size, and that of the pieces that
 * they arrive in. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "lib/input/request.h"

static void check_board(struct board board, int size)
{
    int black = __builtin_popcountll(board.black);
    int white = __builtin_popcountll(board.white & ~board.black);
    require(board.size == size && black + white == size * size - 2 && abs(black - white) <= 1,
            "a board has two blanks, and its stones are split evenly");
}

static void check_problem(const struct problem *problem, int size)
{
    enum reason reason = problem->reason;
    struct fact rows = problem_fact(problem, "rows");
    if (reason == REASON_BAD_CELL) {
        const char *row = fact_list_item(&rows, problem_fact(problem, "row").number);
        require(row[problem_fact(problem, "col").number] == '?',
                "a bad cell is marked in the rows");
    }
    if (reason == REASON_ROW_LENGTH || reason == REASON_ROW_COUNT || reason == REASON_OTHER_SIZE) {
        require(problem_fact(problem, "found").number != size,
                "what was found is not what was expected");
    }
    struct sentence detail = message_text(&problem->message, LANGUAGE_ENGLISH);
    require(is_utf8(detail.text, strlen(detail.text)), "an error is UTF-8");
}

/* What an input comes to. A refused one may have given more boards, or fewer, before its fault. */
struct outcome_of_input {
    bool accepted;
    size_t count;
    uint64_t digest; /* of the boards, in their order */
};

static void add_board(struct outcome_of_input *outcome, struct board board, int size)
{
    check_board(board, size);
    outcome->count++;
    outcome->digest = (outcome->digest * 31 + board.black) * 31 + board.white;
}

struct file {
    const char *bytes;
    size_t length;
    size_t piece;
    bool has_ended;
};

static size_t read_piece(void *context, char *bytes, size_t size)
{
    struct file *file = context;
    require(!file->has_ended, "nothing is read past the end");
    size_t length = file->length < file->piece ? file->length : file->piece;
    length = length < size ? length : size;
    memcpy(bytes, file->bytes, length);
    file->bytes += length;
    file->length -= length;
    file->has_ended = length == 0;
    return length;
}

static struct outcome_of_input read_as_file(const char *bytes, size_t length, int size,
                                            size_t piece)
{
    struct input input = {0};
    struct problem problem;
    struct file file = {bytes, length, piece, false};
    static struct stream stream; /* a sanitizer is slow to allocate so much */
    stream.read = read_piece;
    stream.context = &file;
    reader_open(&input.reader, "", (struct reading){.size = size}, &problem);
    source_open_stream(&input.reader.source, &stream);
    struct outcome_of_input outcome = {0};
    struct item item;
    bool is_read = true;
    while ((is_read = input_next(&input, &item)) && input.reader.part != PART_END &&
           (is_read = item_read(&item, 0, input.reader.source.reading, &problem))) {
        add_board(&outcome, item.board, size);
    }
    if (!is_read) {
        check_problem(&problem, size);
    }
    outcome.accepted = is_read && outcome.count > 0;
    buffer_free(&input.form);
    return outcome;
}

static bool is_same_outcome(struct outcome_of_input one, struct outcome_of_input other)
{
    return one.accepted == other.accepted &&
           (!one.accepted || (one.count == other.count && one.digest == other.digest));
}

/* Only a batch may have options. */
static void check_as_batch(const char *bytes, size_t length, int size, struct outcome_of_input file)
{
    char query[] = "size=?";
    query[strlen("size=")] = (char)('0' + size);
    char *body = calloc(length + 1, 1);
    require(body != NULL, "there is memory");
    memcpy(body, bytes, length);
    struct problem problem;
    struct request_input request = {BODY_BOARDS, INT_MAX, 1, .problem = &problem};
    struct outcome_of_input batch = {0};
    if (request_read(&request, FOR_BATCH, query, body, length)) {
        struct item item = {0};
        while (batch.count < request.body.count && request_board(&request, batch.count, &item)) {
            add_board(&batch, item.board, size);
        }
        batch.accepted = batch.count == request.body.count && batch.count > 0;
    }
    bool has_options = false;
    for (int i = 1; i < request.field_count; i++) {
        const struct field *field = &request.fields[i];
        has_options |= strcmp(field->name, "size") != 0 && field->value.type != 0;
    }
    require(has_options || is_same_outcome(file, batch),
            "the server and the command accept the same boards");
    request_free(&request);
    free(body);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t data_size)
{
    if (data_size == 0) {
        return 0;
    }
    enum { SIZES = BOARD_SIZE_MAX - BOARD_SIZE_MIN + 1 };
    int size = BOARD_SIZE_MIN + data[0] % SIZES;
    size_t piece = 1U + data[0] / SIZES;
    const char *bytes = (const char *)data + 1;
    size_t length = data_size - 1;

    struct outcome_of_input whole = read_as_file(bytes, length, size, SIZE_MAX);
    require(is_same_outcome(whole, read_as_file(bytes, length, size, piece)),
            "pieces of a file give the same boards");
    check_as_batch(bytes, length, size, whole);
    return 0;
}

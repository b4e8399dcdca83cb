/* Any bytes as a file of boards. The first byte picks their size, and that of the pieces that
 * they arrive in. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "lib/input/request.h"

static enum read_result next_in_pieces(struct board_reader *reader, struct text *text,
                                       const uint8_t *end, size_t piece, struct board *board,
                                       struct draft *error)
{
    for (;;) {
        enum read_result result = board_reader_next(reader, text, board, error);
        if (result != READ_MORE) {
            return result;
        }
        require(!text->complete, "a complete text needs no more");
        text->complete = text->end == end;
        text->end = (size_t)(end - text->end) < piece ? end : text->end + piece;
    }
}

static void check_board(struct board board, int size)
{
    int black = __builtin_popcountll(board.black);
    int white = __builtin_popcountll(board.white & ~board.black);
    require(board.size == size && black + white == size * size - 2 && abs(black - white) <= 1,
            "a board has two blanks, and its stones are split evenly");
}

static void check_error(const struct draft *error)
{
    require(error->fault != REASON_NONE, "an error has a fault");
    if (error->fault == REASON_BAD_CELL && error->column < DRAFT_COLUMNS_MAX) {
        require(error->row < error->size && error->rows[error->row][error->column] == '?',
                "a bad cell is marked in the rows");
    }
    if (error->fault == REASON_ROW_LENGTH || error->fault == REASON_ROW_COUNT ||
        error->fault == REASON_OTHER_SIZE) {
        require(error->found != (size_t)error->size, "what was found is not what was expected");
    }
    struct problem problem;
    draft_describe(error, &problem);
    struct sentence detail = message_text(&problem.message, LANGUAGE_ENGLISH);
    require(is_utf8(detail.text, strlen(detail.text)), "an error is UTF-8");
}

static bool is_same_fault(const struct draft *one, const struct draft *other)
{
    return one->fault == other->fault && one->line == other->line && one->row == other->row &&
           one->column == other->column && one->found == other->found;
}

static void check_rows(struct text start, int size, size_t piece)
{
    struct text whole = start;
    struct text pieces = {whole.next, whole.next, TEXT_UTF8, false};
    struct board_reader readers[2];
    struct board boards[2];
    struct draft errors[2];
    board_reader_start(&readers[0], size);
    board_reader_start(&readers[1], size);

    enum read_result result = READ_BOARD;
    while (result == READ_BOARD) {
        result = board_reader_next(&readers[0], &whole, &boards[0], &errors[0]);
        require(result ==
                    next_in_pieces(&readers[1], &pieces, whole.end, piece, &boards[1], &errors[1]),
                "pieces give the same result");
        if (result == READ_BOARD) {
            require(boards[0].black == boards[1].black && boards[0].white == boards[1].white,
                    "pieces give the same board");
            check_board(boards[0], size);
        }
    }
    if (result == READ_ERROR) {
        require(errors[0].line > 0 && is_same_fault(&errors[0], &errors[1]),
                "pieces give the same error, at a line");
        check_error(&errors[0]);
    }
}

/* What an input comes to. A refused one may have given more boards, or fewer, before its fault. */
struct outcome_of_input {
    bool accepted;
    size_t count;
    uint64_t digest; /* of the boards, in their order */
};

/* Takes at most so many boards, and accepts the input if it ends there or before. */
static struct outcome_of_input read_all(struct input *input, int size, size_t most)
{
    struct outcome_of_input outcome = {0};
    struct item item;
    struct problem problem;
    enum item_kind kind = ITEM_BOARD;
    while (outcome.count < most && (kind = input_next(input, &item, &problem)) == ITEM_BOARD) {
        check_board(item.board, size);
        outcome.count++;
        outcome.digest = (outcome.digest * 31 + item.board.black) * 31 + item.board.white;
    }
    outcome.accepted = (kind == ITEM_BOARD || kind == ITEM_END) && outcome.count > 0;
    return outcome;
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
    struct input input;
    struct file file = {bytes, length, piece, false};
    static struct stream stream; /* a sanitizer is slow to allocate so much */
    stream.read = read_piece;
    stream.context = &file;
    input_open(&input, size, &stream);
    struct outcome_of_input outcome = read_all(&input, size, SIZE_MAX);
    input_close(&input);
    return outcome;
}

static bool is_same_outcome(struct outcome_of_input one, struct outcome_of_input other)
{
    return one.accepted == other.accepted &&
           (!one.accepted || (one.count == other.count && one.digest == other.digest));
}

/* A batch may have options, and one of nothing but JSON has no titles. */
static void check_as_batch(const char *bytes, size_t length, int size, struct outcome_of_input file)
{
    char query[] = "size=?";
    query[strlen("size=")] = (char)('0' + size);
    char *body = calloc(length + 1, 1);
    require(body != NULL, "there is memory");
    memcpy(body, bytes, length);
    struct request_input request;
    struct problem problem;
    struct request_rules rules = {BODY_BOARDS, FOR_BATCH, INT_MAX, 1};
    request_start(&request, NULL);
    struct outcome_of_input batch = {0};
    if (request_read(&request, rules, query, body, length, &problem)) {
        batch = read_all(&request.body, size, request.count);
        require(!batch.accepted || batch.count == request.count, "a batch has what was counted");
    }
    bool has_options = false;
    for (int i = 1; i < request.field_count; i++) {
        const struct field *field = &request.fields[i];
        has_options |= strcmp(field->name, "size") != 0 && (field->json || field->text);
    }
    bool is_stricter = !batch.accepted && request.mode == FIND_ONLY_JSON;
    require(has_options || is_stricter || is_same_outcome(file, batch),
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
    check_rows(text_of(bytes, length, TEXT_UTF8), size, piece);

    struct outcome_of_input whole = read_as_file(bytes, length, size, SIZE_MAX);
    require(is_same_outcome(whole, read_as_file(bytes, length, size, piece)),
            "pieces of a file give the same boards");
    check_as_batch(bytes, length, size, whole);
    return 0;
}

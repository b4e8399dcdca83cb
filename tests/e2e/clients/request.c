/* Usage: request METHOD TARGET < BODY. Prints the library's status, and then its reply. */
#include <fourline.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    static char body[1 << 20];
    size_t length = fread(body, 1, sizeof body, stdin);
    struct fourline *engine = argc == 3 && feof(stdin) ? fourline_new() : NULL;
    if (engine == NULL) {
        return 1;
    }
    char *reply = NULL;
    int status = fourline_request(engine, argv[1], argv[2], body, length, &reply);
    printf("%d\n%s", status, reply);
    fourline_free_reply(reply);
    fourline_free(engine);
    return 0;
}

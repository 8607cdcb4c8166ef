/* Writes a file in each way that C has, and reads it back in another. It has no timers. */
#include <aio.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    LINES = 3000
};

static char line[] = "12345 a line of text\n";
static const size_t length = sizeof line - 1;
static char back[sizeof line];
static volatile size_t unknown_length = sizeof line - 1; /* makes a fortified program check it at run time */
static volatile int unknown_flags = O_RDONLY;

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))

#define BY_DESCRIPTOR(name, writes, reads)                                                                   \
    static void by_##name(void)                                                                              \
    {                                                                                                        \
        int fd = open(#name, O_WRONLY | O_CREAT, 0640);                                                      \
        for (off_t at = 0; at < LINES * (off_t)length; at += (off_t)length) {                                \
            CHECK((size_t)(writes) == length);                                                               \
        }                                                                                                    \
        CHECK(fsync(fd) == 0 && close(fd) == 0);                                                             \
        fd = openat(AT_FDCWD, #name, unknown_flags);                                                         \
        for (off_t at = 0; at < LINES * (off_t)length; at += (off_t)length) {                                \
            CHECK((size_t)(reads) == length && strcmp(back, line) == 0);                                     \
        }                                                                                                    \
        CHECK(close(fd) == 0);                                                                               \
    }

static const struct iovec from = {line, sizeof line - 1};
static const struct iovec to = {back, sizeof line - 1};

static ssize_t write_later(int fd, off_t at)
{
    struct aiocb request = {.aio_fildes = fd, .aio_offset = at, .aio_buf = line, .aio_nbytes = length};
    request.aio_sigevent.sigev_notify = SIGEV_NONE;
    const struct aiocb *list[] = {&request};
    CHECK(aio_write(&request) == 0 && aio_suspend(list, 1, NULL) == 0);
    return aio_return(&request);
}

BY_DESCRIPTOR(write, write(fd, line, length), read(fd, back, unknown_length))
BY_DESCRIPTOR(pwrite, pwrite(fd, line, length, at), pread(fd, back, unknown_length, at))
BY_DESCRIPTOR(writev, writev(fd, &from, 1), readv(fd, &to, 1))
BY_DESCRIPTOR(pwritev, pwritev(fd, &from, 1, at), preadv(fd, &to, 1, at))
BY_DESCRIPTOR(dprintf, dprintf(fd, "%.*s", (int)length, line), preadv2(fd, &to, 1, at, 0))
BY_DESCRIPTOR(aio, at < 10 * (off_t)length ? write_later(fd, at) : pwritev2(fd, &from, 1, at, 0),
              readv(fd, &to, 1))

#define BY_STREAM(name, writes, reads)                                                                       \
    static void by_##name(void)                                                                              \
    {                                                                                                        \
        FILE *stream = fopen(#name, "w");                                                                    \
        for (int i = 0; i < LINES; i++) {                                                                    \
            writes;                                                                                          \
        }                                                                                                    \
        CHECK(fclose(stream) == 0);                                                                          \
        stream = fopen(#name, "r");                                                                          \
        for (int i = 0; i < LINES; i++) {                                                                    \
            reads;                                                                                           \
            CHECK(strcmp(back, line) == 0);                                                                  \
        }                                                                                                    \
        CHECK(fclose(stream) == 0);                                                                          \
    }
#define EACH_BYTE for (size_t at = 0; at < length; at++)

static void read_by_getline(FILE *stream)
{
    char *text = NULL;
    size_t room = 0;
    CHECK(getline(&text, &room, stream) == (ssize_t)length);
    memcpy(back, text, length);
    free(text);
}

static void write_and_flush(FILE *stream, int count)
{
    CHECK(fputs(line, stream) >= 0);
    if (count % 7 == 0) {
        CHECK(fflush(count % 2 ? stream : NULL) == 0);
    } else if (count % 100 == 0) {
        CHECK(fseek(stream, 0, SEEK_CUR) == 0);
    } else if (count == 1234) {
        CHECK(setvbuf(stream, NULL, _IOLBF, 0) == 0);
    }
}

BY_STREAM(fwrite, CHECK(fwrite(line, 3, length / 3, stream)), CHECK(fread(back, 1, unknown_length, stream)))
BY_STREAM(fputs, CHECK(fputs(line, stream) >= 0), CHECK(fgets(back, (int)unknown_length + 1, stream)))
BY_STREAM(fprintf, CHECK(fprintf(stream, "%d%s", 12345, line + 5) > 0), CHECK(fscanf(stream, "%21c", back)))
BY_STREAM(putc, EACH_BYTE CHECK(putc(line[at], stream) != EOF), EACH_BYTE back[at] = (char)getc(stream))
BY_STREAM(putc_unlocked, EACH_BYTE putc_unlocked(line[at], stream),
          EACH_BYTE back[at] = (char)getc_unlocked(stream))
BY_STREAM(fflush, write_and_flush(stream, i), read_by_getline(stream))

static void by_sendfile(void)
{
    int source = open("source", O_RDWR | O_CREAT, 0640);
    int copy = open("copy", O_RDWR | O_CREAT, 0640);
    CHECK(pwrite(source, line, length, 0) == (ssize_t)length);
    CHECK(sendfile(copy, source, NULL, length) == (ssize_t)length);
    CHECK(pread(copy, back, length, 0) == (ssize_t)length);
}

int main(void)
{
    by_sendfile();
    by_write();
    by_pwrite();
    by_writev();
    by_pwritev();
    by_dprintf();
    by_aio();
    by_fwrite();
    by_fputs();
    by_fprintf();
    by_putc();
    by_putc_unlocked();
    by_fflush();
    CHECK(freopen("stdout", "w", stdout));
    for (int i = 0; i < LINES; i++) {
        printf("%d", i);
        putchar(' ');
        puts("is never flushed");
    }
    return 0;
}

/* Calls a C or C++ entry's play_games for each request line. It is compiled in the entry's language. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "battle_base.h"

enum { FREE = 0, TRAP = 3, CELLS = MAX_M * MAX_N };

void play_games(int step, int rival_x, int rival_y);

static FILE *requests;
static int replies;
static int step, rival_x, rival_y, moves[CELLS][2];
static char cells[CELLS + 1];
static int playing, decisions, decided_x, decided_y;

/* Ends the process, so the entry cannot catch it. Waiting first lets the judge read its memory. */
__attribute__((noreturn)) static void forfeit(const char *verdict, const char *detail) {
    fflush(stdout);
    dprintf(replies, "fault %s %s\n", verdict, detail);
    while (fgetc(requests) != EOF) {}
    _exit(0);
}

static int read_request(void) {
    if (fscanf(requests, "%d", &step) != 1) return 0;
    if (step == 0) forfeit("protocol", "idle"); /* the judge is measuring the runtime alone */
    if (fscanf(requests, "%d %d %*d %225s", &rival_x, &rival_y, cells) != 3) return 0;
    for (int index = 0; index < step - 1; index++) {
        if (fscanf(requests, "%d %d", &moves[index][0], &moves[index][1]) != 2) return 0;
    }
    return fgetc(requests) == '\n';
}

static void answer(void) {
    char detail[80];
    if (decisions != 1) {
        snprintf(detail, sizeof detail, "play_games called save_decision %d times, not once", decisions);
        forfeit("protocol", detail);
    }
    playing = decisions = 0;
    fflush(stdout);
    dprintf(replies, "%d %d\n", decided_x, decided_y);
}

static void answer_on_exit(void) {
    if (decisions) {
        answer();
        fgetc(requests);
    }
}

void read_ckbd(int wanted, int board[MAX_M][MAX_N]) {
    if (wanted < 0 || wanted >= step) {
        char detail[100];
        snprintf(detail, sizeof detail, "read_ckbd(%d): no board for that step; on step s, ask for s - 1", wanted);
        forfeit("crash", detail);
    }
    for (int index = 0; index < CELLS; index++) board[index / MAX_N][index % MAX_N] = cells[index] - '0';
    for (int index = wanted; index < step - 1; index++) {
        int *cell = &board[moves[index][0]][moves[index][1]];
        if (*cell != TRAP) *cell = FREE;
    }
}

void save_decision(int x, int y) {
    if (!playing) forfeit("protocol", "called save_decision outside play_games");
    decisions++;
    decided_x = x;
    decided_y = y;
}

/* Runs before the entry's own initialisers, which may print. */
__attribute__((constructor(101))) static void take_over_streams(void) {
    /* By number, since an entry may have a `dup` of its own. */
    requests = fdopen(syscall(SYS_dup, 0), "r");
    replies = syscall(SYS_dup, 1);
    syscall(SYS_dup3, syscall(SYS_openat, AT_FDCWD, "/dev/null", O_RDONLY), 0, 0);
    syscall(SYS_dup3, 2, 1, 0);
    setvbuf(stdout, NULL, _IOLBF, 0);
    atexit(answer_on_exit);
    if (!read_request()) _exit(0);
}

int main(void) {
    do {
        playing = 1;
        play_games(step, rival_x, rival_y);
        answer();
    } while (read_request());
    return 0;
}

/* A definition here hides the C library's, from the C++ library too, so std::ofstream and std::thread are
   caught. It is weak, so the entry may use the name for something of its own. */
#define BAN(name)                                   \
    void turnkit_ban_##name(void) __asm__(#name);   \
    __attribute__((weak)) void turnkit_ban_##name(void) { forfeit("forbidden", "called " #name "()"); }

BAN(open) BAN(open64) BAN(openat) BAN(openat64) BAN(creat) BAN(creat64) BAN(__open_2) BAN(__open64_2)
BAN(fopen) BAN(fopen64) BAN(freopen) BAN(freopen64) BAN(tmpfile) BAN(tmpfile64) BAN(mkstemp) BAN(mkdtemp)
BAN(remove) BAN(rename) BAN(unlink) BAN(unlinkat) BAN(link) BAN(symlink) BAN(truncate) BAN(chmod)
BAN(access) BAN(stat) BAN(stat64) BAN(lstat) BAN(lstat64) BAN(mkfifo)
BAN(chdir) BAN(fchdir) BAN(mkdir) BAN(rmdir) BAN(opendir) BAN(fdopendir) BAN(scandir) BAN(glob)
BAN(system) BAN(popen) BAN(fork) BAN(vfork) BAN(clone) BAN(daemon) BAN(posix_spawn) BAN(posix_spawnp)
BAN(execl) BAN(execle) BAN(execlp) BAN(execv) BAN(execve) BAN(execvp) BAN(kill) BAN(dlopen)
BAN(pthread_create) BAN(thrd_create)
BAN(socket) BAN(socketpair) BAN(getaddrinfo) BAN(gethostbyname)

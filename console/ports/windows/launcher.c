/* sprat.com, which a terminal finds before sprat.exe. A terminal does not wait for a program that
   has windows, so this runs that one in its place and passes its status on. */
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

enum { PATH_COUNT_MAX = 32768 };

/* Ctrl+C reaches both programs, and it is for the other to act on. */
static BOOL WINAPI keep_waiting(DWORD event) {
    (void)event;
    return TRUE;
}

int main(void) {
    static wchar_t path[PATH_COUNT_MAX];
    DWORD count = GetModuleFileNameW(NULL, path, PATH_COUNT_MAX);
    wcscpy(path + count - wcslen(L"com"), L"exe");
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child;
    SetConsoleCtrlHandler(keep_waiting, TRUE);
    if (!CreateProcessW(path, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        fputs("sprat: cannot start sprat.exe; keep it in the same folder as sprat.com\n", stderr);
        return 1;
    }
    DWORD status = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}

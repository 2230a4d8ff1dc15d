// Rust's standard library imports this one function from a DLL that Windows 10 has and Wine 8.0 lacks.
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T length) {
    return length <= MAXDWORD && RtlGenRandom(data, (ULONG) length);
}

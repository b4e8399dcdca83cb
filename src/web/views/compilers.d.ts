// The build writes compilers.js from src/cli/judge/compilers.h and src/os/windows/toolchain.c.
export const C_COMPILER: string;
export const C_COMPILER_OLD: string;
export const CPP_COMPILER: string;
export const CPP_COMPILER_NEW: string;
export const CPP_COMPILER_OLD: string;
export const GCC_FLAGS: string;
export const GCC_LINK_FLAGS: string;
export const GCC_LINK_FLAGS_WINDOWS: string;
export const JAVA_FLAGS: string;
export const PASCAL_COMPILER: string;
export const PASCAL_FLAGS: string;
export const STACK_BYTES: string;
export const WINDOWS_GCC_FOLDERS: string[];

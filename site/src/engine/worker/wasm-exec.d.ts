/** The build resolves this to the wasm_exec.js of the toolchain that compiled the engine. */
declare module "go:wasm_exec";

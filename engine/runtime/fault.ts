/** An error's message. A trap's own, such as "unreachable", would tell a user nothing. */
export function faultText(error: unknown): string {
  if (error instanceof WebAssembly.RuntimeError)
    return `the engine ran out of memory or met a fault of its own (WebAssembly: ${error.message})`;
  return error instanceof Error ? error.message : String(error);
}

/** An error's message. A trap's own, such as "unreachable", would tell a user nothing. */
export function faultText(error: unknown): string {
  if (error instanceof WebAssembly.RuntimeError) {
    return error.message.includes('out of memory')
      ? 'the engine ran out of memory; try a smaller lab, or fewer outstanding I/Os'
      : `the engine met a fault of its own (WebAssembly: ${error.message})`;
  }
  return error instanceof Error ? error.message : String(error);
}

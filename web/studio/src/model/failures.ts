/** The core returns its failures, so what it throws is that it has run out of memory. */
export function describeFailure(failure: unknown): string {
  if (failure instanceof Error && !(failure instanceof WebAssembly.RuntimeError)) {
    return failure.message;
  }
  return 'The browser ran out of memory. Try smaller art, or use the command line.';
}

export const NO_WORKER = 'The studio could not start a worker. Reload the page.';

/** The engine understood a request and turned it down. The message is a sentence for the user. */
export class Refused extends Error {
  override name = "Refused";
}

/** The engine could not start, or stopped. The next call starts it again. */
export class EngineStopped extends Error {
  override name = "EngineStopped";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

import { codeOf } from "./api-errors.ts";

interface Summary {
  error: string;
  code: number | null;
}

function withoutTokens(text: string): string {
  return text.replace(/(\/(?:webhooks|interactions)\/\d+\/)[^\s/?]+/g, "$1…");
}

/** All that is safe to log of a failure. Never log the error itself: it carries the request, with its token. */
export function summaryOf(error: unknown): Summary {
  const text = error instanceof Error ? `${error.name.replace(/\[.*/, "")}: ${error.message}` : String(error);
  return { error: withoutTokens(text), code: codeOf(error) };
}

/** The same for a failure that may be a bug, with where it came from. */
export function traceOf(error: unknown): Summary & { stack?: string; cause?: string } {
  if (!(error instanceof Error)) return summaryOf(error);
  const cause = error.cause === undefined ? undefined : summaryOf(error.cause).error;
  return { ...summaryOf(error), stack: withoutTokens(error.stack ?? ""), cause };
}

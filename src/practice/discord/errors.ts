import type { z } from "zod";

const known = {
  10002: [404, "Unknown Application"],
  10003: [404, "Unknown Channel"],
  10004: [404, "Unknown Guild"],
  10007: [404, "Unknown Member"],
  10008: [404, "Unknown Message"],
  10013: [404, "Unknown User"],
  10015: [404, "Unknown Webhook"],
  10062: [404, "Unknown interaction"],
  30008: [400, "Maximum number of emojis reached"],
  40005: [413, "Request entity too large"],
  40060: [400, "Interaction has already been acknowledged."],
  40094: [400, "This interaction has hit the maximum number of follow up messages"],
  50001: [403, "Missing Access"],
  50006: [400, "Cannot send an empty message"],
  50007: [403, "Cannot send messages to this user"],
  50008: [400, "Cannot send messages in a non-text channel"],
  50013: [403, "Missing Permissions"],
  50024: [400, "Cannot execute action on this channel type"],
  50027: [401, "Invalid Webhook Token"],
  50035: [400, "Invalid Form Body"],
  50083: [400, "Thread is archived"],
  50109: [400, "The request body contains invalid JSON."],
  50240: [400, "A bulk update cannot remove the Entry Point command"],
  50278: [403, "Cannot send messages to this user due to having no mutual guilds"],
  160004: [400, "A thread has already been created for this message"],
  160005: [403, "Thread is locked"],
} as const;

/** An error as Discord's REST API reports it. */
export class ApiError extends Error {
  readonly status: number;
  readonly code: number;

  constructor(status: number, code: number, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

export function apiError(code: keyof typeof known, detail?: string): ApiError {
  const [status, message] = known[code];
  return new ApiError(status, code, detail ? `${message}: ${detail}` : message);
}

/** Reads a request's body, or refuses it with 50035 and the path of each fault. */
export function validated<Schema extends z.ZodType>(schema: Schema, body: unknown): z.output<Schema> {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  throw apiError(50035, result.error.issues.map(({ path, message }) => `${path.join(".")} ${message}`).join("; "));
}

/** Something that Discord's own app would not let a person send. The message is for that person. */
export class InputError extends Error {
  override readonly name = "InputError";
}

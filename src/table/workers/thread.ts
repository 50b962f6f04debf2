import { Refusal } from "../../rules/text/refusal.ts";
export interface Task {
  file: string;
  input: unknown;
}

/** An error loses its class between threads, so a refusal returns as its message. */
export type Answer = { output: unknown } | { refusal: string };

/** What each of the pool's threads runs. */
export default async function perform({ file, input }: Task): Promise<Answer> {
  const { default: work } = await import(file);
  try {
    return { output: await work(input) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { packageFile } from "../../src/package-files.ts";
import type { StandIn } from "../../src/practice/discord/stand-in.ts";

export const BUILT = [process.execPath, packageFile("dist", "src", "cli", "main.js")];

interface Launch {
  folder: string;
  standIn: StandIn;
  args?: string[];
  env?: Record<string, string | undefined>;
  /** The program and its first arguments. By default, this checkout's build. */
  program?: string[];
}

/** Runs `cliffhanger` as a host would, in a process of its own, and always pointed at the stand-in. */
export function launch({ folder, standIn, args = [], env, program = BUILT }: Launch) {
  const [command = "", ...first] = program;
  const child = spawn(command, [...first, ...args], {
    cwd: folder,
    env: { PATH: process.env.PATH, DISCORD_TOKEN: standIn.token, ...env, DISCORD_API_URL: standIn.apiUrl },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const output = { out: "", err: "" };
  child.stdout.on("data", (text) => (output.out += text));
  child.stderr.on("data", (text) => (output.err += text));
  const ended = once(child, "close").then(([code]) => ({ code: code as number | null, ...output }));
  return {
    child,
    output,
    ended,
    /** Waits for it to print this, and fails if it ends first. */
    async printed(pattern: RegExp) {
      for (;;) {
        const found = pattern.exec(output.out);
        if (found) return found[0];
        const end = await Promise.race([ended, once(child.stdout, "data").then(() => null)]);
        if (end && !pattern.test(end.out)) throw new Error(`It ended with ${end.code}: ${end.err}`);
      }
    },
  };
}

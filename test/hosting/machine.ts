import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { type StandInOptions, startStandIn } from "../../src/practice/discord/stand-in.ts";
import { launch } from "./program.ts";

/** An empty folder, and the stand-in to run the built program against. */
export async function machine(options?: StandInOptions) {
  const standIn = await startStandIn(options);
  const folder = mkdtempSync(join(tmpdir(), "cliffhanger-test-"));
  const children: ReturnType<typeof launch>[] = [];
  onTestFinished(async () => {
    for (const { child } of children) child.kill("SIGKILL");
    await Promise.all(children.map(({ ended }) => ended));
    await standIn.close();
    rmSync(folder, { recursive: true });
  });
  const run = (options: Partial<Parameters<typeof launch>[0]> = {}) => {
    const running = launch({ folder, standIn, ...options });
    children.push(running);
    return running;
  };
  return { standIn, folder, run };
}

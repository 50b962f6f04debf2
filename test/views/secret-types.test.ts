import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-files.ts";

test("the types let nothing public be made from one person's view of a game", () => {
  const flags =
    "--ignoreConfig --noEmit --strict --skipLibCheck --allowImportingTsExtensions --module nodenext --types node";
  const files = ["test/views/secret-types.ts", "src/rules/collections/roundrobin.d.ts"];
  const line = [packageFile("node_modules/typescript/bin/tsc"), ...flags.split(" "), ...files];

  expect(() => execFileSync(process.execPath, line, { cwd: packageFile(), stdio: "inherit" })).not.toThrow();
});

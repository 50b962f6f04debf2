import type { Action } from "../src/interaction/command.ts";
import { action } from "../src/interaction/command.ts";
import { readPage } from "../src/interaction/listings.ts";
import { flag } from "../src/interaction/options.ts";
export const standings: Action = action({
  description: "This server's players and teams, by their battles against each other",
  options: { share: flag("Show it to the channel") },
  costly: true,
  run: async ({ share }, call) => ({ ...(await readPage(call, "standings")), private: !share }),
});

// Most of a kill's time is the next start, which takes one core. So the kills are shared between hosts that run at once.
import { fork } from "node:child_process";
import { once } from "node:events";
import { parseArgs } from "node:util";

const { values } = parseArgs({
  options: {
    kills: { type: "string", default: "200" },
    games: { type: "string", default: "12" },
    hosts: { type: "string", default: "2" },
    seed: { type: "string", default: "1" },
  },
});
const [kills = 0, games = 0, hosts = 0, seed = 0] = [values.kills, values.games, values.hosts, values.seed].map(Number);
if (![kills, games, hosts, seed].every((n) => Number.isInteger(n) && n > 0))
  throw new Error("--kills, --games, --hosts and --seed each take a whole number from 1");

const endings = await Promise.all(
  Array.from({ length: hosts }, (_, host) => {
    const share = [Math.ceil(kills / hosts), games, seed + host].map(String);
    return once(fork(new URL("host.ts", import.meta.url), share), "exit");
  }),
);
const passed = endings.every(([code]) => code === 0);
console.log(`The soak ${passed ? "passed" : "FAILED"}, in ${Math.round(process.uptime())} s.`);
process.exitCode = passed ? 0 : 1;

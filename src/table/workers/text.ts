export { decodeText as default } from "../../rules/roster-files/decode.ts";

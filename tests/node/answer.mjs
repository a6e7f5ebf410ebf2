// Answers cases with core's WASM package. A case is a method's name and its arguments.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [folder, rounds] = process.argv.slice(2);
const { Snapshot, merge } = createRequire(import.meta.url)(join(folder, "pathlore_core.js"));
const cases = JSON.parse(readFileSync(join(folder, "cases.json"), "utf8"));
const bytes = readFileSync(join(folder, "snapshot"));

let snapshot;
function answer([method, ...args]) {
  try {
    if (method === "merge") return merge(...args);
    snapshot ??= new Snapshot(bytes);
    return snapshot[method](...args);
  } catch (error) {
    return { error: error.message };
  }
}

const answers = cases.map(answer);
const seconds = Array.from({ length: Number(rounds) }, () => {
  const start = performance.now();
  cases.forEach(answer);
  return (performance.now() - start) / 1000;
});
console.log(JSON.stringify([answers, seconds]));

// Rain, written a second time from its rules and from the specifications of
// fixed and rng. It prints its trace as JSON Lines.
//
//   node rain.mjs SEED TICKS [rounding|draws|leak]

const [seed, ticks, fault] = process.argv.slice(2);
const ONE = 1n << 32n;

let state = 0n;
function output() {
  const old = state;
  state = BigInt.asUintN(64, old * 6364136223846793005n + 1n);
  const bits = Number(BigInt.asUintN(32, ((old >> 18n) ^ old) >> 27n));
  const turn = Number(old >> 59n);
  return BigInt(((bits >>> turn) | (bits << (-turn & 31))) >>> 0);
}
output();
state += BigInt(seed);
output();

let draws = [];
function below(n, site) {
  let product;
  do {
    product = output() * BigInt(n);
  } while (product % ONE < ONE % BigInt(n));
  const result = Number(product >> 32n);
  draws.push({ kind: "IntN", result, site });
  return result;
}

// The fault rounds toward zero, where a Num rounds down.
const times = (a, b) => (fault === "rounding" ? (a * b) / ONE : (a * b) >> 32n);
const decimal = (raw) => Number(raw) / 2 ** 32;

const drops = [];
const free = [];
const puddles = {};
let used = 0;
let landed = 0;

function fall() {
  const gone = [];
  for (const drop of drops) {
    drop.speed = times(drop.speed - ONE / 4n, (ONE * 7n) / 8n);
    drop.height += drop.speed;
    if (drop.height < 0n) {
      gone.push(drop);
    }
  }
  for (const drop of gone) {
    puddles[drop.column] = (puddles[drop.column] ?? 0) + 1;
    if (++landed === 5 && fault === "leak") {
      drop.height = 1000n * ONE;
      continue;
    }
    drops[drops.indexOf(drop)] = drops.at(-1);
    drops.pop();
    free.push([drop.handle[0], drop.handle[1] + 1]);
  }
}

function cloud(tick) {
  if (fault === "draws" && tick === 25) {
    below(2, "rain.mjs:sparkle");
  }
  const column = below(8, "rain.mjs:column");
  const height = BigInt(20 + below(10, "rain.mjs:height")) * ONE;
  drops.push({ handle: free.pop() ?? [used++, 1], column, height, speed: 0n });
}

console.log(JSON.stringify({ type: "header", source: "rain.mjs" }));
for (let tick = 0; tick < Number(ticks); tick++) {
  draws = [];
  fall();
  cloud(tick);
  const row = { type: "tick", tick, draws };
  // Like a real capture, it has only some fields, and those not at every tick.
  if (tick % 10 !== 9) {
    const heights = drops.map((drop) => [drop.handle.join(":"), { height: decimal(drop.height) }]);
    row.state = { drop: Object.fromEntries(heights), puddles, landed };
  }
  console.log(JSON.stringify(row));
}

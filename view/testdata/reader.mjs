// Checks the browser page's decoder. Each line of the input holds an update and
// the scene that must result, as nested arrays in the wire's units.
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { decode, Scene } from "../../web/page/decoder.js";

const steps = (length) => length * 256 + 0;
const point = (x, y) => [steps(x), steps(y)];
const place = ({ x, y }) => point(x, y);
const exact = ({ x, y }) => ({ X: x + 0, Y: y + 0 });
const region = (r) => [r.x, r.y, r.width, r.height];
const animation = (a) =>
  a && [a.once, a.cels.map((c) => [c.image, region(c.region), c.duration, place(c.size), place(c.offset)])];

// biome-ignore format: a table
const item = (it) => [
  place(it), Math.round((it.angle / (2 * Math.PI)) * 4096), it.fill, point(it.width, it.height), steps(it.radius), it.text,
  it.index, it.generation, it.key, it.layer, it.style, it.stroke, steps(it.strokeWidth),
  it.points.map(place), it.path.map((w) => [place(w), w.tick]), it.image, steps(it.lag),
  region(it.region), animation(it.animation), it.since, exact(it.parallax),
];

// biome-ignore format: a table
const plain = (s) => [
  s.tick, s.rate.ticks, s.rate.seconds, s.seat, s.items.map(item), place(s.camera), point(s.camera.width, s.camera.height),
  s.effects.map((e) => [item(e.item), e.born, e.life, e.fade, place(e.drift), steps(e.growth)]),
  s.sounds.map((sound) => [sound.file, steps(sound.volume), place(sound)]),
  s.hud.map((r) => [r.label, r.text]),
  s.records.map((r) => [r.kind, r.key, r.text, r.exact.map(String)]),
  s.tiles.map((t) => [
    t.width, t.height, [...t.cells], t.layer, place(t), steps(t.cellSize), [...t.palette], [...t.edges], exact(t.parallax),
    steps(t.cellHeight), t.tint, [1, 2, 4, 8].map((bit) => (t.tiling & bit) !== 0),
    t.tileset.map((tile) => [animation(tile.animation), tile.flip, place(tile.size), place(tile.offset)]),
  ]),
  s.refusals, s.background, place(s.camera.min), place(s.camera.max), place(s.camera.offset), s.pixelArt,
];

const lines = readFileSync(0, "utf8").trim().split("\n");
let scene = new Scene();
for (const line of lines.map((l) => JSON.parse(l))) {
  scene = decode(scene, Buffer.from(line.update, "base64"));
  assert.deepStrictEqual(plain(scene), line.scene);
}
console.log(`${lines.length} scenes agree`);

/** What gold buys, in the order of the rules' numbers from 1. The view sends the emblems of structures. */
// biome-ignore format: a table
export const items = [
  { word: "city", name: "City", about: "Raises how many troops you can keep", where: "your land" },
  { word: "port", name: "Port", about: "Earns gold by trade, and builds warships", where: "your coast" },
  { word: "factory", name: "Factory", about: "Raises troops, and runs trains that earn gold", where: "your land" },
  { word: "defence_post", name: "Post", about: "Slows attacks nearby", where: "your land, near a border" },
  { word: "silo", name: "Silo", about: "Launches bombs", where: "your land" },
  { word: "sam", name: "SAM", about: "Shoots bombs down", where: "your land" },
  { word: "warship", name: "Warship", about: "Sinks boats and captures trade; needs a port", where: "the sea", emblem: "-4 .4 -2 .4 -2-1.2 -.5-1.2 -.5-3 .5-3 .5-1.2 1.6-1.2 1.6 .4 4.2 .4 2.8 2.6 -3.2 2.6" },
  { word: "atom_bomb", name: "Atom", about: "A small bomb; needs a silo", where: "its target", emblem: "-1.6-3.2 0-2.4 1.6-3.2 1-1.4 1.9 .4 1.5 2.3 0 3.2 -1.5 2.3 -1.9 .4 -1-1.4" },
  { word: "hydrogen_bomb", name: "H-bomb", about: "A huge bomb; needs a silo", where: "its target", emblem: "-2-3.6 2-3.6 4-1.8 3.2-.2 .9 0 .9 2.4 2.8 3.6 -2.8 3.6 -.9 2.4 -.9 0 -3.2-.2 -4-1.8" },
  { word: "mirv", name: "MIRV", about: "Bombs one player's whole land; needs a silo", where: "that player's land", emblem: "0-4 4 3.4 2.4 3.4 .6-.6 .7 3.4 -.7 3.4 -.6-.6 -2.4 3.4 -4 3.4" },
].map((item, i) => ({ ...item, number: i + 1, key: String((i + 1) % 10) }));

/** The numbers of some units. A transport has none. */
export const [transport, city, port, defencePost, silo, warship] = [0, 1, 2, 4, 5, 7];

/** @typedef {typeof items[number]} Item */

// Where things are between two ticks: the twin of Go's Scene.ItemsAt.

/** @import {Camera, Effect, Item, Scene} from "./decoder.js" */

/** @typedef {{x: number, y: number, angle: number, scale: number, opacity: number}} Pose */

/** @param {number} from @param {number} to @param {number} share */
const toward = (from, to, share) => from + (to - from) * share;

/** @param {Scene} scene @param {number} blend @returns {Camera} */
export function cameraAt({ fromCamera: from, camera: to }, blend) {
  return {
    ...to,
    offset: { x: toward(from.offset.x, to.offset.x, blend), y: toward(from.offset.y, to.offset.y, blend) },
    x: toward(from.x, to.x, blend),
    y: toward(from.y, to.y, blend),
    width: toward(from.width, to.width, blend),
    height: toward(from.height, to.height, blend),
  };
}

/**
 * Visits the items and effects in the order of drawing, at a blend from 0, a
 * tick ago, to 1, this tick. The pose is good during the visit.
 * @param {Scene} scene @param {number} blend @param {(item: Item, pose: Pose) => void} visit
 */
export function eachItem(scene, blend, visit) {
  const now = scene.tick - 1 + blend;
  const { items } = scene;
  const effects = scene.effects.toSorted((a, b) => a.item.layer - b.item.layer);
  const pose = { x: 0, y: 0, angle: 0, scale: 1, opacity: 1 };
  for (let i = 0, e = 0; i < items.length || e < effects.length; ) {
    const isItem = i < items.length && (e === effects.length || items[i].layer <= effects[e].item.layer);
    const item = isItem ? items[i++] : effects[e].item;
    pose.x = item.x;
    pose.y = item.y;
    pose.angle = item.angle;
    pose.scale = pose.opacity = 1;
    if (!isItem && !animate(pose, effects[e++], now, scene.period)) continue;
    if (item.changed === scene.serial) glide(pose, item, blend);
    if (item.path.length > 0) travel(pose, item.path, now - item.lag);
    visit(item, pose);
  }
}

/** @param {Pose} pose @param {Item} item @param {number} blend */
function glide(pose, item, blend) {
  const [turned, turn] = [item.angle - item.fromAngle, 2 * Math.PI];
  pose.x = toward(item.fromX, item.x, blend);
  pose.y = toward(item.fromY, item.y, blend);
  pose.angle = item.fromAngle + (turned - turn * Math.round(turned / turn)) * blend;
}

/** @param {Pose} pose @param {Item["path"]} path @param {number} now */
function travel(pose, path, now) {
  let [next, last] = [Math.min(1, path.length - 1), path.length - 1];
  while (next < last) {
    const middle = (next + last) >> 1;
    if (path[middle].tick < now) next = middle + 1;
    else last = middle;
  }
  const [from, to] = [path[Math.max(next - 1, 0)], path[next]];
  const share = Math.min(Math.max((now - from.tick) / Math.max(to.tick - from.tick, 1), 0), 1);
  pose.x = toward(from.x, to.x, share);
  pose.y = toward(from.y, to.y, share);
  pose.angle += Math.atan2(to.y - from.y, to.x - from.x);
}

/** Returns false once the effect is over. @param {Pose} pose @param {Effect} effect @param {number} now @param {number} period */
function animate(pose, effect, now, period) {
  if (effect.life === 0) return true;
  const left = effect.life - 1000 * period * Math.max(now - (effect.born - 1), 0);
  const progress = 1 - (left / effect.life) ** 2;
  pose.x += effect.drift.x * progress;
  pose.y += effect.drift.y * progress;
  pose.scale = Math.max(1 + effect.growth * progress, 0);
  if (left < effect.fade) pose.opacity = left / effect.fade;
  return left > 0;
}

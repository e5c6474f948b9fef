import { Figure, HasGradient, PlacedField, ShapeField } from '../bridge/layout.js';
import { floatAt, intAt, type Words } from './commands.js';
import { skipGradient, type Gradients } from './gradients.js';
import type { Context, Paint, Surface } from './surface.js';

/** Draws the shape command at `at`, on a surface that has its transform, opacity and blend mode. Returns its draw calls. */
export function drawShape(surface: Surface, words: Words, at: number, gradients: Gradients): number {
  const { context } = surface;
  const figure = intAt(words, at + ShapeField.figure);
  let fill: Paint = intAt(words, at + ShapeField.fill);
  let stroke: Paint = intAt(words, at + ShapeField.stroke);
  let rest = at + ShapeField.rest;
  if (intAt(words, at + ShapeField.gradients) & HasGradient.fill) {
    fill = gradients.get(context, words, rest);
    rest = skipGradient(words, rest);
  }
  if (intAt(words, at + ShapeField.gradients) & HasGradient.stroke) {
    stroke = gradients.get(context, words, rest);
    rest = skipGradient(words, rest);
  }
  const x = floatAt(words, at + ShapeField.box);
  const y = floatAt(words, at + ShapeField.box + 1);
  const width = floatAt(words, at + ShapeField.box + 2);
  const height = floatAt(words, at + ShapeField.box + 3);
  const radius = figure === Figure.capsule ? Infinity : floatAt(words, at + ShapeField.radius);
  const isPlainBox = figure === Figure.rectangle && radius === 0;

  if (!isPlainBox) context.beginPath();
  if (figure === Figure.ellipse) {
    context.ellipse(x + width / 2, y + height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
    context.closePath();
  } else if (radius > 0) {
    context.roundRect(x, y, width, height, Math.min(radius, width / 2, height / 2));
  } else if (!isPlainBox) {
    tracePoints(context, words, rest, at + intAt(words, at + PlacedField.words));
    if (figure === Figure.polygon) context.closePath();
  }

  if (shows(fill)) {
    surface.setFill(fill);
    if (!isPlainBox) context.fill();
    else if (surface.enlargement && surface.isUntransformed)
      context.fillRect(...surface.edges(x, y, width, height));
    else context.fillRect(x, y, width, height);
  }
  if (shows(stroke)) {
    surface.setStroke(stroke, floatAt(words, at + ShapeField.strokeWidth));
    if (isPlainBox) context.strokeRect(x, y, width, height);
    else context.stroke();
  }
  return Number(shows(fill)) + Number(shows(stroke));
}

function shows(paint: Paint): boolean {
  return typeof paint !== 'number' || paint >>> 24 !== 0;
}

function tracePoints(context: Context, words: Words, first: number, end: number): void {
  for (let point = first; point < end; point += 2) {
    if (point === first) context.moveTo(floatAt(words, point), floatAt(words, point + 1));
    else context.lineTo(floatAt(words, point), floatAt(words, point + 1));
  }
}

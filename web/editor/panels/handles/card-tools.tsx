// What the inspector's cards offer for shapes.

import { ChevronDown, Scan } from 'lucide-react';
import type { ComponentType } from '../../../runtime/components/component-types.js';
import { fittedShapes } from '../../model/handles/fitting.js';
import { chosenFigure, editPoints, fitColliders } from '../../model/handles/handle-actions.js';
import { refusedPoints, refusedPointsOf } from '../../model/handles/refused-points.js';
import { fieldsOf } from '../../model/handles/subject.js';
import { useStore } from '../../model/store.js';
import { Menu } from '../../ui/menus.js';
import { inWords } from '../inspector/help.js';
import { useSubject, type Subject } from '../inspector/subject.js';

function FitButton({ subject }: { subject: Subject }) {
  const { tree, ids, all } = subject;
  const hasImage = (id: number): boolean => !!fieldsOf({ tree, id }, 'Sprite')?.image;
  const canFit = useSubject(subject, () => String(ids.every(hasImage))) === 'true';
  const items = () =>
    fittedShapes.map((shape) => ({ label: inWords(shape), run: () => fitColliders(all, shape) }));
  const title = canFit
    ? "Fit it to the opaque pixels of the Sprite's frame"
    : 'It needs a Sprite with an image';
  return (
    <div className="card-tools">
      <Menu items={items}>
        <button disabled={!canFit} title={title}>
          <Scan /> Fit to sprite <ChevronDown />
        </button>
      </Menu>
    </div>
  );
}

export function CardTools({ subject, type }: { subject: Subject; type: ComponentType }) {
  const { builtIn, name } = type.reflected;
  return builtIn && name === 'Collider' ? <FitButton subject={subject} /> : null;
}

/** What takes the place of a field's value and its change, if the field holds points that physics may refuse. */
export function usePointsField(subject: Subject, type: ComponentType, field: string) {
  const { builtIn, name } = type.reflected;
  const node = { tree: subject.tree, id: subject.ids[0] ?? 0 };
  const isPoints = builtIn && field === 'points' && subject.all.length === 1;
  useStore(refusedPoints);
  // Changing the Collider's shape, too, decides whether they count.
  useSubject(subject, () => (isPoints ? (refusedPointsOf(node, name)?.reason ?? '') : ''));
  if (!isPoints) return undefined;
  const onChange = (update: (old: unknown) => unknown): void => {
    chosenFigure.set(name);
    editPoints(node, name, (write) =>
      write(name, { points: update(refusedPointsOf(node, name)?.points ?? fieldsOf(node, name)?.points) }),
    );
  };
  return { refused: refusedPointsOf(node, name), onChange };
}

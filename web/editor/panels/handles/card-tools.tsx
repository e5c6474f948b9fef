// What the inspector's cards offer for shapes and lights.

import { ChevronDown, Scan } from 'lucide-react';
import { useMemo } from 'react';
import type { ComponentType } from '../../../runtime/components/component-types.js';
import { edit } from '../../model/editing/editing.js';
import { fittedShapes } from '../../model/handles/fitting.js';
import { chosenFigure, editPoints, fitColliders } from '../../model/handles/handle-actions.js';
import { refusedPoints, refusedPointsOf } from '../../model/handles/refused-points.js';
import { fieldsOf, writerOf } from '../../model/handles/subject.js';
import { useStore } from '../../model/store.js';
import { Menu } from '../../ui/menus.js';
import { inWords } from '../inspector/help.js';
import { useSubject, type Subject } from '../inspector/subject.js';

/** Dark enough for a light to stand out, and light enough to work in. */
const dusk = '#3a4060';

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

function DarkenNote({ subject: { tree, ids } }: { subject: Subject }) {
  const id = tree.closest(ids[0] ?? 0, 'scene') ?? 0;
  const scene = useMemo(() => ({ tree, id, ids: [id], all: [id] }), [tree, id]);
  const ambient = useSubject(scene, () => fieldsOf(scene, 'Scene')?.ambient ?? '');
  // A clear ambient darkens nothing either.
  if (!/^#(ffffff(..)?|.{6}00)$/.test(ambient)) return null;
  return (
    <p className="note">
      <span>Lights show only in a dark scene.</span>
      <button
        title="Sets the scene's Ambient colour"
        onClick={() => edit('Darken the scene', () => writerOf(scene)('Scene', { ambient: dusk }))}
      >
        Darken it
      </button>
    </p>
  );
}

export function CardTools({ subject, type }: { subject: Subject; type: ComponentType }) {
  const { builtIn, name } = type.reflected;
  if (builtIn && name === 'Collider') return <FitButton subject={subject} />;
  return builtIn && name === 'Light' ? <DarkenNote subject={subject} /> : null;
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

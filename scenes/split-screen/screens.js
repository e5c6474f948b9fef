import { reach } from './arena.js';

function dot(ctx, { x, y }, radius, color) {
  ctx.fillStyle = color;
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fill();
}

export function createScreens(game, scene, rockets) {
  scene.camera.position = [-330, 0];
  scene.camera.zoom = 0.7;
  game.createScreen('overview', { sections: [{ scene }] });

  // Online, a camera with a `player` shows only on that player's machine.
  const following = (rocket, name, size) => {
    const camera = scene.createCamera({ name, size, player: rocket.get('Pilot').player });
    camera.follow(rocket, { smoothing: 0.15 });
    return camera;
  };
  const halves = rockets.map((rocket, side) => ({
    camera: following(rocket, rocket.name, [478, 540]),
    position: [239 + side * 482, 270],
  }));
  const wholes = rockets.map((rocket) => ({ camera: following(rocket, `${rocket.name} alone`, [960, 540]) }));

  // A section's own renderer draws in the world's coordinates, already turned, scaled and clipped.
  const side = 2 * reach + 100;
  const minimap = {
    camera: scene.createCamera({ name: 'Minimap', size: [side, side], position: [0, 0] }),
    position: [480, 440],
    scale: 124 / side,
    rotation: '45deg',
    renderer(ctx) {
      ctx.fillStyle = '#8f95c4';
      ctx.fillRect(-side / 2, -side / 2, side, side);
      ctx.fillStyle = '#0d0c28';
      ctx.fillRect(20 - side / 2, 20 - side / 2, side - 40, side - 40);
      for (const planet of scene.query('Planet')) {
        const { radius, color } = planet.get('Planet');
        dot(ctx, planet.worldPosition, radius, `${color}90`);
      }
      dot(ctx, scene.find('Star').position, 40, '#ffe36b');
      for (const rocket of rockets) dot(ctx, rocket.position, 50, rocket.get('Pilot').color);
    },
  };

  game.createScreen('split', { sections: [...halves, minimap] });
  game.createScreen('online', { sections: [...wholes, { ...minimap, position: [860, 440] }] });
}

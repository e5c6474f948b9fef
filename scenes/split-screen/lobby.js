// The screens of online play. Their hooks run on every machine, and `online.js` does what only one of them should.

const inPage = typeof document === 'object';
const hasLink = () => inPage && location.hash.includes('room=');

// A link that is pasted into this very tab would not load the page again.
if (inPage) window.onhashchange = () => hasLink() && location.reload();

export function defineLobby(game, rockets) {
  const { states, ui } = game;
  /** The module online.js, once it has been fetched. */
  let online;

  function connect() {
    if (!inPage) return;
    import('./online.js').then(
      (module) => (online = module).connect(game),
      () => game.command('offline', 'Online play could not be loaded.'),
    );
  }

  function startIfOnline() {
    if (game.online) states.go('race', {}, { fade: '500ms' });
  }

  states.define('lobby', {
    screen: 'overview',
    ui: {
      width: 660,
      menu: [
        { heading: 'Play online' },
        { text: 'Send this link to a friend. The race starts when they open it.', align: 'center', size: 17 },
        { name: 'link', text: '{link}', values: { link: '…' }, style: 'link', align: 'center' },
        { name: 'note', text: '{note}', values: { note: '' }, align: 'center', size: 17 },
        {
          gap: 10,
          justify: 'center',
          row: [
            { button: 'Copy link', send: 'copy', width: 200 },
            { button: 'Cancel', send: 'cancel', width: 200 },
          ],
        },
      ],
    },
    update: startIfOnline,
    onMessage(state, message) {
      if (message === 'copy') online?.copyLink();
      if (message !== 'cancel' || game.online) return;
      online?.leave();
      states.go('menu');
    },
    frame() {
      const { link, note } = online?.shown ?? {};
      ui.showValues(ui.named('link'), { link: link || '…' });
      ui.showValues(ui.named('note'), { note: note || 'Waiting for the other player…' });
    },
  });

  states.define('farewell', {
    screen: 'overview',
    enter(state) {
      const text = { text: '{text}', values: state.params, align: 'center', margin: [10, 0] };
      ui.add({ width: 520, menu: [text, { button: 'OK', go: 'menu' }] }, state);
    },
  });

  // No state names this system, so it hears in all of them.
  function onMessage(system, message, data) {
    if (message === 'playerLeft')
      online?.leave({ farewell: `${rockets[data.player - 1].name} has left the race.` });
    if (message !== 'command' || game.online) return;
    if (data.name === 'connecting' && states.current.name !== 'lobby') states.go('lobby');
    if (data.name === 'offline') states.go(data.data ? 'farewell' : 'menu', { text: data.data });
  }
  game.createSystem('connection', { components: [{ onMessage }] });

  if (hasLink()) connect();

  return {
    startIfOnline,
    open() {
      states.go('lobby');
      connect();
    },
    leave: (player) => online?.leave({ player }),
    showTrouble: (label) => ui.showValues(label, { trouble: online?.trouble() ?? '' }),
  };
}

const fade = { fade: '600ms', fadeColor: '#120f2a' };

/** Keeps what outlasts a level in a system's component, where it is hashed and saved like all other state. */
export function createProgress(game) {
  game.defineComponent('Progress', {
    // `next` is the state that the game is about to go to, if any.
    fields: { score: 0, tumbles: 0, seconds: 0, next: '' },

    onMessage(system, message) {
      if (message === 'leave') game.states.go(this.next, {}, fade);
    },

    methods: {
      leaveFor(state, wait = 0) {
        if (this.next) return;
        this.next = state;
        this.system.after(wait, 'leave');
      },
    },
  });
  return game.createSystem('Progress', { components: ['Progress'] }).get('Progress');
}

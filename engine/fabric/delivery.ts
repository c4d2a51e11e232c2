// What happens when a control frame arrives.
import { onFpin } from '../congestion/fpin.ts';
import { need, type World } from '../runtime/world.ts';
import { answerAsFabric, hearFromFabric, onRscn } from './login.ts';
import { ask, reply, transmit } from './messages.ts';
import { answerAsTarget, hearFromTarget, rescan } from './sessions.ts';

export function onMessage(world: World, id: number): void {
  const { state } = world;
  const message = state.messages.get(id);
  state.messages.delete(id);
  const nPort = message && state.nPorts.get(message.nPort);
  if (!message || nPort?.epoch !== message.epoch) return;
  const { content } = message;
  const relay = message.relays[0];
  if (relay !== undefined) {
    transmit(world, world.port(relay), 0, { ...message, relays: message.relays.slice(1) });
  } else if (content.type === 'rscn') {
    onRscn(world, nPort, content.changed.length);
  } else if (content.type === 'fpin') {
    onFpin(world, nPort.port, content.record);
  } else if (content.type === 'volumes-changed') {
    rescan(world, need(state.sessions.get(content.session)));
  } else {
    const session = content.session === undefined ? undefined : state.sessions.get(content.session);
    const { dialogue } = session ?? nPort;
    const step = dialogue.steps[0];
    if (!step || dialogue.timer !== content.token) return;
    if (content.type === 'request') {
      const answer = session ? answerAsTarget(world, session, step) : answerAsFabric(world, nPort, step);
      reply(world, step, content.token, answer, nPort, session);
      return;
    }
    if (session) hearFromTarget(world, session, step, content.answer);
    else hearFromFabric(world, nPort, step, content.answer);
    dialogue.steps.shift();
    ask(world, nPort, session);
  }
}

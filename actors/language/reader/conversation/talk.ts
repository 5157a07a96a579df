import type { Language } from '../../../../guards/language.js';
import type { Pace, Reading } from '../../../../guards/reading.js';
import type { BodyWords } from '../../body-words.js';
import { withinBudget } from '../../budget.js';
import { perLanguage } from '../../cache.js';
import type { Lexicon } from '../../lexicon.js';
import { FOLLOW_UPS, type FollowUp } from '../../pack/conversation-words.js';
import { languagesOf } from '../../text/script.js';
import { withoutTags } from '../../text/tags.js';
import { isInsideLonger } from '../../text/tokens.js';
import type { ConversationReader, Grammar, QueryWords, Talk } from '../../types.js';
import { remarksIn } from '../interjections/remarks.js';
import { hasCue } from '../match/match.js';
import type { Utterance } from '../match/utterance.js';
import { isQuestion, onlyAsks } from '../questions.js';
import { utteranceOf } from '../understand.js';
import { lessonIn } from './lessons.js';
import { mentions, patternOf, wholeMatcher } from './patterns.js';
import { queryReader } from './queries.js';
import { clausesIn, mentionsWayBack, withReferences } from './taught-clauses.js';

/** In tokens. Only a lesson, or a command with a way back in it, is longer. */
const LONGEST_REMARK = 40;

/** A follow-up moves the body, so it must be exact. The question "too far?" is not one, and nor is "go back slowly". */
function followUpIn(utterance: Utterance): FollowUp | undefined {
  const { language, words } = utterance.context.lexicon;
  const whole = wholeMatcher(utterance);
  const found = FOLLOW_UPS.find((each) =>
    whole(patternOf(language, words.conversation.followUps[each])).some(({ bindings }) =>
      bindings.every((binding) => binding.type === 'cue' && binding.cue.startsWith('_') && binding.cue !== '_links'),
    ),
  );
  return found && !onlyAsks(utterance) ? found : undefined;
}

/** The pace that harmless words ask for. A phrase inside a longer one does not count: "not so slow". */
function paceIn(utterance: Utterance): Pace | undefined {
  const remarks = remarksIn(utterance, ['adjustment', 'encouragement', 'smallTalk', 'query']);
  const standing = remarks.filter((remark) => !isInsideLonger(remark, remarks));
  const [pace, another] = (['slower', 'faster'] as const).filter((each) =>
    standing.some(({ match }) => hasCue(match, `_${each}`)),
  );
  // Going faster is never read into a question, or into words that may be only a compliment.
  const isUnsure = pace === 'faster' && standing.some(({ name }) => name === 'smallTalk' || name === 'query');
  return another || isUnsure ? undefined : pace;
}

const isPraise = (utterance: Utterance): boolean =>
  !isQuestion(utterance) && mentions(utterance, utterance.context.lexicon.words.conversation.praise);

interface ReaderParts {
  wordsIn: (language: Language) => BodyWords;
  lexiconOf: (language: Language) => Lexicon;
  /** The body's reader, with other lexicons in place of its own. */
  readerOf(lexiconOf: (language: Language) => Lexicon): Grammar['read'];
}

export function conversationReader(queries: QueryWords, parts: ReaderParts): ConversationReader {
  const queryIn = queryReader(queries, parts.wordsIn);

  function talkIn(utterance: Utterance, asCommand: Reading): Talk | undefined {
    const { language, words } = utterance.context.lexicon;
    const isShort = utterance.tokens.length <= LONGEST_REMARK;
    const withdrawal = patternOf(language, words.conversation.withdrawal);
    if (isShort && asCommand.kind !== 'plan' && wholeMatcher(utterance)(withdrawal).length > 0)
      return { kind: 'withdrawal', language };
    const lesson = lessonIn(utterance);
    if (lesson) return { kind: 'lesson', lesson, language };
    if (!isShort) return undefined;
    const asked = queryIn(utterance);
    if (asked) return { kind: 'query', ...asked, language };
    const isHarmless = asCommand.whileMoving === 'harmless';
    const pace = isHarmless ? paceIn(utterance) : undefined;
    if (pace) return { kind: 'pace', pace, language };
    if (asCommand.kind === 'plan') return undefined;
    const resumption = patternOf(language, words.conversation.resumption);
    if (asCommand.whileMoving === 'carryOn' && wholeMatcher(utterance)(resumption).length > 0)
      return { kind: 'resumption', language };
    const followUp = followUpIn(utterance);
    if (followUp) return { kind: 'followUp', followUp, language };
    return isHarmless && isPraise(utterance) ? { kind: 'praise', language } : undefined;
  }

  const inAnyLanguage =
    <Found>(find: (utterance: Utterance) => Found | undefined) =>
    (...[heard, scene]: Parameters<Grammar['read']>): Found | undefined =>
      withinBudget(() => {
        const text = withoutTags(heard);
        for (const language of languagesOf(text, scene.language)) {
          const found = find(utteranceOf(text, parts.lexiconOf(language), scene));
          if (found) return found;
        }
        return undefined;
      });

  return {
    talkIn: (text, scene, asCommand) => inAnyLanguage((utterance) => talkIn(utterance, asCommand))(text, scene),
    mentionsWayBack: (text, scene) => inAnyLanguage(mentionsWayBack)(text, scene) === true,
    clausesIn: (text, scene) => inAnyLanguage(clausesIn)(text, scene) ?? [],
    readWith: (references, text, scene) =>
      parts.readerOf(perLanguage((language) => withReferences(parts.lexiconOf(language), references)))(text, scene),
  };
}

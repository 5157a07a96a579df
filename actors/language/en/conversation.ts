import type { ConversationWords } from '../pack/conversation-words.js';

export const conversation: ConversationWords = {
  parts: {
    whats: 'whats|what is',
    youAre: 'are (you|we)|you are|youre|we are|r u',
    charge: 'battery|batteries|charge|power|juice|energy',
    remaining: 'left|remaining|to go',
    little: '[a] [tiny|wee] (bit|little|touch|tad|smidge|hair|little bit)|slightly',
    that: 'that|it|this|[the|that|your|my] last (one|step|move|command|action|thing)|what you [just] did',
    start: `where you (were|started|came from|began) [from|before]|[the|your] (start|beginning|(starting|start|previous|last|original) (point|position|place|spot))`,
    back: `(come|go|head|drive|walk) [on|straight|right] back [again]|come back (here|to me)|return|(return|(come|go|head|drive|walk|get) back) to <start>`,
    save: 'remember|save|store|memorize|memorise|record|mark|learn',
    here: '(this|the|your) [current] (place|spot|location|position|point)|here|where (you are|youre standing|we are)',
    plan: `that|it|(that|this|those|these|the last) (plan|command|sequence|routine|route|move|moves|steps)|what you [just] did`,
    the: '[the|a|an|my|our]',
    kind: '[the] [place|spot|routine|landmark] [called|named]',
  },
  asking: `(tell|show|give|remind) (me|us)|let me know|report|explain|do you know|i (wonder|was wondering)|(i want|id like|i would like|i need) to know|
      may i ask|[quick] question|by the way|btw|and|but|so|well|sorry|currently|at (the|this) moment|at present|exactly|today|then|again|buddy|mate`,
  topics: {
    where: `where <youAre> [at|located|standing]|where you at|where (have you got to|did you (end up|get to))|whereabouts <youAre>|
      [<whats>] [your|the|our] [current|present|exact] (position|location|pose|coordinates|whereabouts|heading)|what are your coordinates|
      what (position|place|room|area) <youAre> (in|at)|(which|what) (way|direction) <youAre> (facing|pointing)`,
    battery: `[<whats>|hows|how (is|are)|check] [your|the] [current|remaining] (battery|batteries|charge) [level|levels|status|percentage|percent|life|charge|check] [at|like|doing|looking|<remaining>]|
      [<whats>] [your|the] (power|energy) level|how (much|many percent) [of] [your|the] <charge> [life] [(do you|have you|you) [still] [have|got]|is [there]] [<remaining>]|
      how (full|charged|low) (is (your|the) battery|are you)|is (your|the) battery (low|full|ok|okay|charged|flat|empty|dead)|
      are you ([fully] charged|[running] low on <charge>)|do you (have enough <charge> [left]|need (charging|to (charge|recharge)|a (charge|recharge)))`,
    see: `what ((do|can) you|you [can]) (see|sense|detect) [there|here|ahead|around [you]|in front of you|on [the] screen]|what are you (seeing|looking at)|
      (do|can) you see anything [there|ahead]|<whats> (around [you|here]|nearby|near you|ahead [of you]|in front of you|in (sight|view)|in (here|(the|this) room)|on [the|your] screen)|
      (what|which) windows (are open|do you see|can you see)`,
    carry: `what (<youAre>|am i) (carrying|holding)|what [items|things] (do you have|have you got) [on you|with you|in your (hands|hand|bag|inventory|pockets)]|
      what (do you|you) (carry|hold)|<whats> in your (hands|hand|bag|inventory|pockets|backpack)|inventory|are you (carrying|holding) anything`,
    help: `help|[i need] [some] help with [the] commands|what [else|things|tricks] (can you|you can|are you able to|do you know how to) do|what do you do|
      what (can|should|do) i (say|ask [you] [to do]|tell you [to do])|what are you capable of|what are [your|the] (commands|abilities|capabilities|skills|options)|
      (what|which) commands (are (there|available)|do you (know|understand|accept|support|have)|can i (use|give [you]))|
      [list|show] [of] [your|the|all|available] (commands|abilities|capabilities)|how do (i (use|control|talk to) (you|this)|you work)|how can you help [me]`,
    doing: `what <youAre> (doing|up to|working on|busy with)|<whats> (going on|happening)|are you (busy|[still] (moving|working)|idle)|
      [<whats>] [your|the] [current] (status|task) [report|update|check]|hows it going`,
    left: `(<whats>|what (do you have|have you got)|how much [is|is there|do you have]) [still] <remaining> [to do]|what (remains|comes next)|<whats> (next|the (next step|plan|rest of the plan))|
      (how many|what|which) [more] steps [are [there]|do you have] (<remaining>|remain)|how many more steps|how much (further|farther|longer|more) [<remaining>]|how (far|long) [is] <remaining>|how far is it|how long (will it take|until youre (done|there))|
      what (else do you have|do you still (have|need)) to do|what (will you|are you going to) do next|are (you|we) [nearly|almost] (done|finished|there) [yet]|
      [<whats>|hows] [your|the] progress|how far along are you|<whats> (queued|in the queue)`,
    whyStopped: `(why [did|have|are|do]|whyd|how come|what made) (you|we|it) (stop|stopped|stopping|halt|halted|pause|paused|freeze|fail|failed|waiting|latched) [moving|there|here|for]|
      why (arent you|are you not|wont you|dont you|youre not) (moving|going|move)|why the (stop|pause|halt)|what (happened|went wrong|stopped you)|<whats> (wrong|the (matter|problem))|why`,
    whyRefused: `(why [did|do|have]|whyd|how come) you (refuse|refused|reject|rejected|decline|declined|say no) [<that>|me|to do <that>]|why (was|is) <that> (refused|rejected|not allowed)|
      why (wont|cant|couldnt|didnt|wouldnt) you [do <that>]|why (did|will|can|could) you not [do <that>]|why not`,
    remembered: `what [do] you remember|what have (you (learned|learnt|saved|remembered|memorized|memorised)|i taught you)|what did i teach you|<whats> in your memory|
      (what|which) (places|routines|places and routines) (do you (know|remember|have)|have you (got|saved|learned|learnt)|are (there|saved))|
      (list|show) [me] [your|the|all|my] [saved] (places|routines|memory)`,
  },
  followUps: {
    overshot: `[thats|that was|its|you went|youve gone|you have gone|you turned] [<little>|way|much] too (far|much)|[you] (overshot|went past) [it]|
      not (that|so) (far|much)|<little> less`,
    more: `[go|keep going] <little> (more|further|farther)|some more|(further|farther)|[thats] not [quite] far enough|more`,
    undo: 'undo [<that>]|(revert|reverse|roll back) <that>|(take|put|change) (that|it) back',
    back: '<back>',
  },
  withdrawal:
    '(never mind|nevermind|nvm) [that|then]|forget (it|that|about it|i asked)|(scratch|skip|leave) (that|it)|[it] doesnt matter|dont bother',
  resumption: `(carry on|continue|resume|unpause|unfreeze|proceed|go on|keep (on|going)) [with (it|that)|[from] where you (left off|stopped)]|
      pick (it back up|up where you left off)|finish (it|up|the job)|as you were|back to (it|work)`,
  praise: `good|great|nice|nicely|perfect|excellent|lovely|beautiful|brilliant|awesome|amazing|wonderful|fantastic|superb|splendid|terrific|impressive|
      well done|bravo|attaboy|nailed it|way to go|proud of you|you rock|clever|not bad`,
  lessons: {
    place: [
      ['<save> <here> as <the>', ''],
      ['(call|name|label) <here> [as] <the>', ''],
      ['<save> (this|it) as the', ''],
      ['(<save> [that|,] (<here>|this) is [called]|this (place|spot|location) is [called]) <the>', ''],
    ],
    unnamed: '<save> <here>',
    lastPlan: [
      ['<save> (<plan>|this) as [[a|the] routine [called|named]]', ''],
      ['(call|name) (that|this|the last) (plan|sequence|routine)', ''],
    ],
    forget: [
      ['forget [about] <kind>', ''],
      ['(delete|remove|erase|unlearn){#_loose} <kind>', '[from [your] memory]'],
    ],
    routine: [
      [
        '[from now on [,]|(remember|learn) [that|,]] (when|whenever|if|every time|next time) i say [,]',
        '[,] [then|it means|that means|i mean]',
      ],
      ['(define|learn|remember|save) [a|the] routine [called|named]', '(,|as)'],
    ],
  },
  clauses: {
    routine: ['[(do|run|start|perform|execute|begin|go on) [the|a|your|my] [routine]]', '[routine]'],
    place: ['(go|walk|drive|move|head|come|run|return|get|navigate) [back|over] to [the|my|our]', ''],
    back: '<back>|and back [again]',
  },
  partWay: /\bhalf ?way\b/,
};

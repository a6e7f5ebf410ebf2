//! English phrases that show that something is meant to last.

use super::super::cues::Cue;
use super::super::language::Cues;

pub(super) const CUES: Cues = &[
    (
        Cue::StandingTime,
        &[
            // From now.
            "from|form now|here|today|this_point|this_day on|onward*|forward",
            "^ from|starting now|today !until|to",
            "^ going|moving forward|forwards !with|in|to|and|or|through|from|on|is|*s",
            "going|moving forward|forwards $",
            "henceforth|hereafter|from_here_out|until_further_notice|now_and_forever",
            "effective immediately|today|now",
            "as of now|today $",
            "^ since now on?",
            // In the future.
            "^ in the? future !we_will|well|i_will|ill|it|this|there|users|we_want|i_want_to",
            "in the? future $",
            "for|in all|any|every future work|sessions|conversations|chats|changes|prs|commits|\
                tasks|code",
            "^ all|any|every future *s|work|code",
            "^ future *s|work|code <must>",
            "^ for? the? next time|times",
            "in later|future|other sessions|conversations|chats|tasks",
            "future|subsequent interactions|responses|replies|answers|sessions|conversations",
            // This time and every other.
            "in|for|across every|all|each our? session|sessions|conversation*|chats $",
            "that|this goes|applies|holds for|to everything|every_task|all_tasks|the_whole|\
                all_future|all_our",
            "not just now|this_time|today",
            "now|this and in_future|in_the_future|always|going_forward|forever|all_future|\
                every_future",
            "for the rest of the|this <repo>",
            "and all|every|any later|future|subsequent ones|one|work|tasks",
            "now and|or|nor later|ever|after|in_future",
            "do it? like_this|like_that|this_way|that_way|this|that always|every_time",
            "in this and|or every|any|all|future",
        ],
    ),
    (
        Cue::Remember,
        &[
            // Remember, and do not forget.
            "^ remember $",
            "^ always? remember that|this|our|i|im|all|every|never|always|no|to_always|to_never",
            "^ remember the? ~ is|are|has|have|uses|runs|needs|must|only",
            "^ keep|bear that|this|it? in mind",
            "^ <dont> forget that|this|we",
            "^ memorize|memorise",
            "to remember that|this",
            "you to|should? remember that|this",
            "^ never forget",
            "^ bear|have|take that|this? in|into mind|account that",
            "^ keep in your? head|memory",
            "hold on to it|this|that",
            "^ <dont> forget $",
            "remember it|this|that $",
            "^ remember we !<state>",
            "^ can|could you please? remember|keep_in_mind that",
            // Write it down.
            "^ make|take a note",
            "^ note|write|jot that|this|it down|for",
            "note to self|yourself",
            "^ save|add|put|commit this|that|it to|in your? memory",
            "^ save|store|keep|note this|that for later|next_time|future|the_future",
            "in|into|to your memory|notes",
            "^ take note",
            "^ write|burn|drill|get|put this|that into|in_your",
            // Worth knowing later.
            "for the record",
            "for future reference",
            "for the? future $",
            "for later|future|other sessions|conversations|chats",
            "^ worth|something_to|one_to|thing_to remember*|noting|keep_in_mind",
            "so you know for",
            "^ be advised|informed that",
            "lesson learned|learnt",
            "for the avoidance of doubt",
            "^ one|a|another|something|important thing? to|you_should|you_need_to|you_must know|\
                remember",
            "^ know that",
            "^ learn|internalize this|that",
        ],
    ),
    (
        Cue::Decision,
        &[
            "<team> have|has|all|just|already|finally|also? decided|standardi*|settled_on|opted|\
                ruled_out|committed_to",
            "<team> have|has|all|just|already|finally? agreed|voted|adopted|banned|landed_on",
            "<team> have|has|all|just|already|finally? chose|picked|went_with !the|this|that|it|\
                option",
            "its|was|been decided|agreed|settled",
            "^ the|our|final|team|architecture|design? decision is|was|made|from !yours|up_to",
            "decision|decided|agreed|adr :",
            "we_are|were going_with|sticking|standardi*|staying|moving_away|moving_off|\
                dropping_support|no_longer_using|deprecating|phasing",
            "final call|verdict|word from|is|on|was",
            "^ verdict|outcome|conclusion .. :",
            "its official|settled",
            "i|ive have? decided that|on|against|we|were|to_use|to_go|to_drop|to_keep|to_stick|\
                to_standardi*|not_to",
            "^ !<specific> ~ decided|agreed|ruled|mandated that|on|we",
            "^ the ~ decided|agreed|ruled|mandated|resolved that|on|we",
            "made|took|taken|take|reached the|a decision|call that|to|on",
            "lets standardi*|settle_on|agree_that|agree_to",
            "we_are|were done with !the|this|that|it",
            "^ the consensus|verdict|agreement is|was",
            "is|are now? our standard|default $",
        ],
    ),
    (
        Cue::Policy,
        &[
            // Here is the rule.
            "our|team|house|project|repo|company|standing|golden|ground|hard|general|naming *? \
                <policy>|rules|conventions is|are|here|says|requires",
            "^ the|our convention|policy|rule for|on|about ~ is|are !not|*ing|broken|wrong",
            "^ the? <policy> here|in_this_repo|in_this_project|of_thumb? is|that !not|*ing|broken|\
                wrong",
            "^ *? *? <policy> :",
            "^ * *? rules|conventions|guidelines :",
            "^ *? <policy>|rules|conventions of_thumb? for|here|in|on|about|from .. :",
            "rule of thumb",
            "^ the|a|one? *? <policy>|rules|conventions for|in|of this|the <repo>",
            "^ general thing|note|point :",
            "a general thing|note|point|rule :",
            "we have a *? rule|policy|convention",
            "^ the|our agreement|deal .. is",
            "as a *? rule|policy|convention|principle|habit",
            "make it|this|that a *? rule|habit|convention|policy",
            "^ the way we .. is",
            "get in|into the habit",
            "standing instruction*|order*|request|preference",
            "^ it is our|company|team *? <policy>",
            "as a matter of policy|course|principle|practice",
            "our <policy> in|for|on|with ~ is",
            // That is the rule.
            "thats|its|is our|the|a|team|company house|team|hard|project|standing|firm? rule|\
                convention|policy|standard !that|which|for",
            "by|per our|team? convention|policy",
            "how we do_things|do_it|work|roll|operate",
            "no exceptions $",
            "non-negotiable",
            "against our|company|team|the *? policy|rules|convention*",
            "hard requirement|rule",
            "thats how|the_way it_works_here|its_done|the_business|things_work|we_do",
            "end_of_story|end_of_discussion|not_negotiable|not_up_for",
            "without exception",
            "thats final|contractual|the_law|mandatory|a_requirement|a_given|standard|house_style",
            "thats|its|is a standing|permanent|general thing|request|preference",
            "thats|its our standard|default|rule|convention for|on|in every|all|any",
        ],
    ),
    (
        Cue::Recurring,
        &[
            "whenever|anytime|any_time|every_time|each_time you|youre !ready|can|want|like|get|\
                have_time|feel|done",
            "whenever|anytime|any_time|every_time|each_time we <edit>",
            "whenever *ing|possible",
            "whenever|anytime|any_time|every_time|each_time|when i say|ask",
            "^ when|before writing|adding|creating|making|naming|committing|editing|changing|\
                opening|reviewing|touching !the|this|that|it|these",
            "^ when|before|after|if you <edit> !this a|an|any|new|anything|something|code|*s",
            "if you ever",
            "before|after|on|with|for every|each|any commit|push|pr|merge|release|change|edit|\
                deploy|task",
            "should you ever",
            "whatever|regardless_of|no_matter the? task",
            "^ by default $",
            "everything you do|write|produce|touch|make",
            "anything|whatever you write|add|build|create|generate",
            "^ for|in|on|with any|all|every ~ you do|write|add|make|touch|create|open",
            "^ whenever|anytime|any_time|every_time .. tell_me|ask_me|stop_and|let_me_know",
        ],
    ),
    (
        Cue::Absolute,
        &[
            // Orders.
            "^ always|never ever? !always|never|or|<past>|*ing|*s|<determiner>|<pronoun>|null|\
                true|false|empty|in|on|at *",
            "^ always|never pass|access|address|discuss|bypass|process|embed|seed|bring|ping|\
                focus|compress",
            "<dont> ever",
            "you_to|sure_to|sure_you|remember_to|try_to always|never",
            "^ never|<dont> !need|know|work|have .. anymore|ever $",
            "^ you never run|touch|push|commit|edit|merge|deploy|delete|modify",
            "^ i <dont> want .. anymore|ever|again|any_more",
            "^ i never want",
            "^ can|could|would|will you please? always|never",
            "in this|our <repo> always|never !<past>|*s|*ing",
            // Obligations.
            "you|we <must>|are_to|are always|never !*ing|<past>|right|wrong",
            "must|shall|may always|never",
            "^ nobody|no_one ever|may|should|touches|commits|pushes|merges|edits|runs|deploys",
            "you always have_to|need_to|must|should",
            "not|no more|longer permitted|allowed",
            "is|are never|not_ever to",
            "is|are not to be|appear",
            // Emphasis.
            "under no circumstances",
            "at all times",
            "$ always|ever|every_time|no_matter_what|full_stop|period $",
            "^ always $",
            "at no time|point should|may|must|shall",
            "on no account",
            "<dont>|no|not .. never|ever $",
        ],
    ),
    (
        Cue::Habit,
        &[
            "^ we usually|generally|normally|typically|only|all|just|<dont>|no_longer? <practice>",
            "^ we <dont>|only|no_longer|usually|generally|normally|typically !<state> *",
            "we !<state> * always|only|never",
            "<repo>|here we !<state>",
            "^ this|our <repo>|stack uses|follows|targets|requires|runs|prefers|only|doesnt_use|\
                is_on",
            "not|arent|isnt something|how|what we do|use|want|allow",
            "^ our|the|my team doesnt|does_not|never|always|only|prefers|uses|writes",
            "is we <dont>|never|always|only !<state>",
            "we <dont>|never|always !<state> * .. here|in_this_repo|in_this_codebase|in_this_app|\
                in_this_project",
            "we will? always|never !<past>|get|see|have|forget|seem|end|know",
            "^ were|we_are|this_is a|an * repo|shop|codebase|team $",
        ],
    ),
    (
        Cue::Preference,
        &[
            "i|we always|generally|usually|really|much|strongly? prefer !the|this|that|it|option|\
                your|yours",
            "i always|never want|like",
            "i hate|dislike|dont_like|like|cant_stand it? when you",
            "i like !this|yours my|*s",
            "^ prefer|favor|favour .. over|to",
            "my preference",
            "i like|prefer it? more|better? when you",
            "id|would rather you",
            "id|would always? rather|prefer .. always|in_general",
            "i expect you to always|never",
            "i hate|dislike|cant_stand !this|that|it|the|when|how *s",
            "id|would always|generally|usually rather|prefer",
            "make|as that|this|it? your default",
        ],
    ),
    (
        Cue::GenericRule,
        &[
            "^ all|every|any|each|no|new|anything|everything|nothing|nobody|no_one !the|of|these|\
                those .. <has_to>",
            "^ all|every|any|each|new|anything|everything !the|of|these|those .. *? *? go|goes|\
                live|lives|get|gets|needs|need|requires|use|uses|belong*",
            "^ !<specific> !<grammar> *? !<grammar> *s <has_to>",
            "^ !<specific> *s <has_to>",
            "^ !<specific> ~ must|belong|belongs|lives_in|goes_in|goes_through",
            "^ all|every new ~ <present>",
            "^ new *? *s always|never? <present>",
            "^ !<specific> ~ go|live|stay in|into|under|next_to|through|on|at|beside|alongside",
            "^ !<specific> ~ are|is to be|target|use|go|follow|remain",
            "^ !<specific> ~ require|requires a|an|two|approval|review|sign-off",
            "^ !<specific> ~ always|never|only_ever get|gets|go|goes",
            "^ only the? ~ may|is_allowed|are_allowed|is_permitted",
            "is|are never|always|only *ed|written|built|run|sent|kept by_hand|manually|directly",
            "^ no|nothing|nobody|no_one .. *? may <practice>|touch|depend|read|access",
        ],
    ),
    (
        Cue::Status,
        &[
            "off-limits|off_limits|source_of_truth|a_no-go",
            "is|are|thats|theyre forbidden|banned|prohibited",
            "are_not|arent|never allowed|permitted !to",
            "sole|only owner|writer",
            "is|are the? responsibility|property|territory of",
            "teams territory|responsibility|job|call",
            "hands off",
            "is|are owned|maintained by",
            "team|teams|group owns|own|maintains",
            "nowhere else",
        ],
    ),
];

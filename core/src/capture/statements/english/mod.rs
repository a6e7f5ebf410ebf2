//! English: its small words, and the classes of words that its cues are written with.

mod hints;
mod lasting;
mod passing;

use super::language::Language;
use super::phrases::Classes;

pub(super) static ENGLISH: Language = Language {
    telltales: "the|to|is|are|we|in|of|and|it|this|that|you|i|on|not|dont|never|always|with|from|\
        must|should|all|be|our|please|when|every|my|at|by|ever|only|remember|prefer|stop|*ing",
    shorthand: &[
        ("u", "you"),
        ("ur", "your"),
        ("pls", "please"),
        ("plz", "please"),
        ("bc", "because"),
        ("cuz", "because"),
        ("b/c", "because"),
        ("fwd", "forward"),
        ("nvr", "never"),
        ("shud", "should"),
        ("descided", "decided"),
        ("desided", "decided"),
        ("everytime", "whenever"),
    ],
    often_mistyped: &[
        "always",
        "never",
        "remember",
        "forward",
        "future",
        "decided",
        "agreed",
        "convention",
        "whenever",
        "prefer",
        "should",
        "project",
    ],
    conjunctions: "but|because|otherwise|although|though",
    joiners: "and|so",
    restarts: "oh|also|btw|then|please|i|we|were|weve|you|remember|dont|yeah",
    fillers: "ok|okay|so|and|but|also|please|oh|hey|btw|well|yeah|yes|yep|no|nope|nah|just|\
        actually|again|then|anyway|alright|right|ugh|hmm|look|listen|seriously|thanks|cool|great|\
        wait|plus|fyi|tho|oops|sorry|kindly|therefore|additionally|furthermore|however|dude|um|uh|\
        hm",
    empty_words: "a|an|the|it|its|that|thats|this|these|those|them|they|i|me|we|us|you|your|is|\
        are|be|was|do|does|did|doing|dont|not|never|always|ever|to|of|for|in|on|at|like|way|one|\
        thing|things|stuff|same|should|must|will|can|want|let|lets|happen|make|mistake|sure|keep|\
        stop|time|next|every|how|what|here|there|now|more|anymore|all|good|bad|wrong|perfect|nice|\
        exactly|much|better|really|very",
    tags: "ok|okay|k|understood|alright|please|deal|cool",
    negations: "not|no|never|dont|doesnt|cant|cannot|wont|shouldnt|mustnt|isnt|arent|without|\
        nobody|nothing|none|neither|avoid|against|forbidden|banned|off-limits",
    classes: CLASSES,
    cues: [lasting::CUES, hints::CUES, passing::CUES],
    conditions: &[
        "^ if|when|whenever|unless|before|after|while|for|in|on|every_time|each_time|any_time|\
            anytime",
    ],
    pointers: &[
        "it|them !is_forbidden|is_important|is_our|is_mandatory|is_not_allowed|is_required|is_a|\
            is_company|was_decided|was_agreed|has_been|a",
        "that|this|those|these $",
        "that|this|those|these way|again|for|from|in|on|to|going|when|before|every_time|always|\
            one|without",
        "^ they|thats|its !been|official|our|important|forbidden",
    ],
    reasons: &[
        "otherwise !*ing|*ed *",
        "because|since|cause|or_else|so_that|the_reason|reason|thats_why|that_way|last_time",
        "^ it|its|they|theyre|that|thats|this !<must>|time|one|<repo>",
        "^ so|as we|it|they|i|the|people",
    ],
    asides: &[
        "from now|here|today|this_point on|onward*|forward|on_out?",
        "going|moving forward|forwards",
        "in|for the? future reference?",
        "effective immediately|today|now",
        "henceforth|hereafter|please|thanks|btw|fyi|by_the_way|for_the_record|heads_up|heads-up|\
            one_more_thing|one_thing|another_thing|next_time|let_me_be_clear|as_a_rule|in_general",
        "just? so_you_know|so_that_you_know",
        "for? next time and_every_time_after_that|and_every_time_after|and_every_time?",
        "for|in all|any|every? future|later work|sessions|tasks|conversations that?",
        "as always|usual|a_general_rule",
        "^ can|could|would you",
        "it was|has_been decided|agreed .. that",
        "remember|note|keep_in_mind|bear_in_mind|dont_forget|do_not_forget that|this|to?",
        "keep that|this in mind",
        "make|take a? note that|of_this|of_that?",
        "we|weve|i|ive|team|the_team have|has|all? decided|agreed that|to",
        "we|weve|i|ive|team|the_team have|has|all? decided|agreed ^",
        "we|weve|i|ive|team|the_team have|has|all? decided|agreed !not|against|on|a_while|*ly|\
            with|in|at|last|yesterday|today",
        "a|the|our|one? *? rule|convention|policy|decision|reminder|note|important :",
        "the|our *? <policy>|decision here? is that|to?",
        "lets? make it|this a *? rule that|to?",
        "i want|need|would_like you to",
    ],
    instructions: &[
        "<must>|<dont>|avoid|prefer|off-limits|off_limits|forbidden|banned|not_allowed|make_sure",
        "^ always|never|no|stop|only|<practice>",
        "you always|never",
        "always need|needs|require|requires",
        "whenever|when|before|after|time you|*ing",
        "i want|like|hate|expect",
    ],
    these_files: &["this|these file|files|folder|directory|dir|module|package|component|crate"],
};

const CLASSES: Classes = &[
    ("dont", "dont|do_not"),
    (
        "has_to",
        "must|mustnt|shall|has_to|have_to|needs_to|need_to|may_not|may_only|can_never|\
            should_never|should_always",
    ),
    ("must", "<has_to>|should|shouldnt|ought_to|can_only|cannot"),
    (
        "repo",
        "repo|repos|repository|project|projects|codebase|code_base|monorepo|workspace|team|\
            company|org|shop",
    ),
    (
        "team",
        "we|weve|team|team_has|everyone|leads|management|security|legal|product|architects|\
            architecture|committee|board|cto|lead|boss|manager|client|maintainers|guild",
    ),
    (
        "policy",
        "rule|convention|policy|guideline|standard|norm|practice|principle|house_style|preference",
    ),
    (
        "determiner",
        "the|this|that|these|those|my|your|its|a|an|some|both|his|her|their",
    ),
    (
        "pronoun",
        "i|you|we|it|its|they|he|she|there|theres|thats|lets|what|which|who|how|why|where|when|if",
    ),
    // A clause that starts with one of these has no kind of thing as its subject.
    (
        "specific",
        "<determiner>|<pronoun>|<task>|<dont>|<must>|was|were|had|did|got|made|added|fixed|\
            removed|updated|changed|tried|moved|use|keep|put|stop|avoid|only|always|never|is|are|\
            can|could|would|do|does|now|here|not|no|and|but|so|also|ok|please|just|to|in|on|for|\
            with|one|something|looks|seems|still|im|ive|youre",
    ),
    (
        "present",
        "is|are|arent|go|goes|live|lives|stay|stays|get|gets|use|uses|need|needs|require|requires|\
            come|comes|run|runs|follow|follows|belong|belongs|end|ends|start|starts|happen|\
            happens|take|takes|carry|carries|means|ship|ships|target|targets|have|has|sit|sits|\
            own|owns|include|includes|mirror|mirrors|talk|talks|denotes|treats|expose|exposes|\
            communicate|hold|holds|wins|prevails",
    ),
    (
        "grammar",
        "<determiner>|<pronoun>|<must>|is|are|was|were|so|not|can|will|them|me|while|until|than|as",
    ),
    // "We" before one of these tells of a wish or a state, and not of a habit.
    (
        "state",
        "<past>|<must>|*ing|need|want|have|havent|are|arent|can|cant|could|would|will|wont|may|\
            might|know|think|see|get|seem|forget|care|end|still|just|now|currently|already|really|\
            also|both|gotta|hit|figure|good|ready",
    ),
    (
        "past",
        "*ed|was|were|had|did|didnt|got|went|saw|seen|made|ran|broke|said|told|thought|knew|found|\
            wrote|took|came|gave|heard|been|done|meant|sent|left|lost|built|forgot|spent|kept|\
            felt|understood",
    ),
    // What people do to code as a matter of course.
    (
        "practice",
        "use|keep|put|write|name|prefix|run|store|follow|stick|prefer|avoid|treat|wrap|pin|squash|\
            rebase|commit|push|deploy|ship|release|test|log|return|throw|import|format|indent|\
            document|validate|mock|ask|answer|reply|respond|call|tag|branch|merge|support|target|\
            allow|require|version|default|favor|favour",
    ),
    // What people ask to have done once.
    (
        "task",
        "fix|add|implement|create|build|make|write|refactor|rename|remove|delete|update|change|\
            move|revert|undo|debug|investigate|find|check|look|show|explain|run|rerun|finish|bump|\
            migrate|convert|replace|generate|draft|review|open|try|figure|search|grep|list|clean|\
            go|set|extract|split|rewrite|redo|help|ensure|verify|confirm|improve|simplify|enable|\
            disable|handle|drop|upgrade|install|switch|swap|wire|compute|clarify|mention|wait|\
            skip|print|give|tell|see|pull|copy|take|get|turn|start|restart|sort|apply",
    ),
    (
        "interface",
        "button*|modal*|dialog*|dropdown*|tooltip*|spinner*|sidebar|navbar|banner|popup|toast*|\
            menu|page|screen|form|header|footer|cursor|checkbox|icon|tab|window|panel|cart|chart|\
            card|cards|row|rows|input|inputs|link|links|<person>",
    ),
    (
        "person",
        "user|users|visitor*|player*|admins|guests|enemies|shoppers",
    ),
    // What people do again and again as they work.
    (
        "edit",
        "add|create|write|change|touch|edit|modify|open|name|commit|push|introduce|update|rename|\
            review|generate|fix|bump|delete|remove|need|implement|build",
    ),
];

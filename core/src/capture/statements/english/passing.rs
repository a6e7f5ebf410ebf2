//! English phrases that show that something is not meant to last, or is not stated at all.

use super::super::cues::Cue;
use super::super::language::Cues;

pub(super) const CUES: Cues = &[
    (
        Cue::Question,
        &[
            "^ should|shall|do|does|did|have|is|are|was|can|could|would|will|didnt|arent|shouldnt \
                we|i|there|they",
            "^ do|did|have|are|were you",
            "^ does|is|isnt|was|should|will|would it|this|that|the|our",
            "^ why|whats|wheres|how_come|how_do|how_does|how_should|how_can|who|any_idea",
            "^ what|where|which|when *? is|are|do|does|did|was|should",
            "^ is it true|ok|okay|bad|better",
            "remind me|us what|why|which|whether|if|how",
            "or not|what|does_it_depend $",
            "or is|was|are|did|do that|it|this|we",
        ],
    ),
    (
        Cue::Hedge,
        &[
            "maybe|perhaps|might|probably|what_if|suppose|imagine|hypothetically|wonder*|not_sure|\
                unsure|whether|ideally|someday|eventually",
            "if|unless|once|until|before we|team had|have|ever? decid*|agree*|always|never|were",
            "havent|hasnt|not|never|didnt yet|really? decided|agreed|settled|decide",
            "im|am|were|are|been|was thinking|considering|debating about_*ing|of|*ing|we|that|\
                maybe",
            "we could|may",
            "if we ever|were|had|<past>",
            "would|should|could we always|never|ever",
            "it|that|this would be",
            "like|want|wanted to know",
            "curious if|why",
            "^ say|pretend|assume|assuming we|that|you",
            "lets say|pretend|assume !from_now_on|going_forward",
            "leaning|tempted|undecided|on_the_fence",
        ],
    ),
    (
        Cue::Mention,
        &[
            "saying|that_says|that_reads|stating|claims|claimed|according_to|it_to_say|should_say|\
                should_read",
            "docs|doc|readme|comment|error|message|article|post|guide|ticket|issue|log|he|she|\
                they|it|someone|linter|warning say|says|said|wrote|reads|recommend*|suggests",
            "^ translate|summarize|summarise|rephrase|reword|proofread|quote|grep|search",
            "^ write|add|draft|put|print|create|generate a|an|the .. comment|note|email|message|\
                post|poem|docstring|warning|announcement|line|sentence|section|banner|tooltip \
                that|about|explaining|telling|to|for",
            "^ tell|remind|email|ask him|her|them|the|everyone",
            "where|why|when|who|how we? decided|agreed|chose",
            "i read|heard|saw that|somewhere|online|a",
            "people|some|they|everyone say|says|said",
            "told me|us",
            "my teacher|friend|coworker|colleague|professor|mentor|instructor|senior *? says|said|\
                thinks|insists|claims",
            "^ apparently|supposedly",
        ],
    ),
    (
        Cue::Paste,
        &[
            "email|e-mail|mail|message|ticket|issue|doc|docs|readme|article|post|thread|\
                transcript|spec|notes|text|output|log|logs|slack|review|file|description|prompt|\
                snippet|this from|by|below|body|i_got|i_found .. :",
            "heres|here_is|here_are|pasting|pasted|forwarded|copied|fwd|fw|paste .. :",
            "^ pasting|pasted|i_pasted|im_pasting|forwarding",
            "says|said|wrote|sent|reads|posted|replied|asked|commented .. :",
            "^ from|per !now|here|today|this_point * .. :",
            "^ summarize|summarise|translate|proofread|review|rewrite|read .. :",
            "^ the? email|ticket|issue|transcript|spec|output|log|logs|slack|requirements|\
                acceptance_criteria *? :",
            "these|following|below .. as|into|to .. :",
            "^ <task>|turn|format|count|translate|proofread this|the_following .. :",
            "got|getting|see|seeing|found this .. :",
            "^ i? got|received this from",
        ],
    ),
    (
        Cue::Idiom,
        &[
            "never mind|say_never|gonna|too_late",
            "as always",
            "always good|nice|happy|fun|great|glad",
            "i|do_you|cant|dont|not remember",
            "better late",
            "now or never",
            "jk|kidding",
            "^ no need|rush|hurry",
            "minutes|hours|days|weeks|months|years from now",
            "when|while|by|after|keeps|keep|is|not going|moving forward",
            "forward a|one|two page*|step*|screen*|day|month",
        ],
    ),
    (
        Cue::ThisTime,
        &[
            "for now|today|the_moment|the_time_being|the_demo",
            "this time|once",
            "right_now|temporar*|tonight|tomorrow|this_afternoon|at_the_moment",
            "for|in|on|during this task|pr|change|commit|one|run|ticket|session|fix|branch|step|\
                refactor|pass|conversation|chat",
            "yet|today $",
            "until i|we|im|youre|you",
            "lunch|coffee|a_break|call_it_a_day|postpone*|reschedule*",
            "while i|im|we|were debug*|test*|investigat*|away",
            "just here|this $",
            "option 1|2|3|a|b|c|one|two",
            "going|go|sticking|went with this|that|it|yours|your",
            "this|that ticket|design|approach|plan $",
            "to meet|talk|sync|discuss",
            "before you stop|finish|continue|go_on $",
            "by friday|monday|noon|eod",
            "in an hour",
            "by the end of",
            "move|moved|push|cancel|skip|have|do|hold the|our|todays demo|meeting|standup|call|\
                retro",
        ],
    ),
    (
        Cue::Past,
        &[
            "we|i|it|they used to",
            "back_then|back_in|originally|previously|years_ago|in_the_past|in_199*|in_200*|in_201*",
            "at|in my|our last|old|previous|former job|company|team|place",
        ],
    ),
    (
        Cue::Fault,
        &[
            "fails|crash*|hangs|times_out|timing_out|freezes|stuck|is_wrong|are_wrong",
            "failing|broken|flaky|missing|bug !test|tests|spec|specs|check|checks|build|code|fix|\
                fixes|report*",
            "always|never returns|shows|throws|fires|loads|null|empty|undefined|called|finishes|\
                works",
            "always|never get|gets !a|an|committed|merged|reused|reviewed|squashed|wrapped|\
                checked|edited|pinned",
            "get|gets a|an *? error|exception|timeout",
            "but it|its|they|theyre|now|currently",
            "is|are|isnt|arent|keeps not|still|all|always? !*thing|string|during|staging *ing",
        ],
    ),
    (
        Cue::Symptom,
        &[
            "still|slow|slowly|weird|odd|suddenly|randomly|sometimes|blank|empty|null|undefined|\
                nan|today|yesterday|for_some_reason|any_idea|figure_out|investigate|debug",
            "seems|looks !ok|okay|good|fine|great|right",
            "doesnt|dont|isnt|arent|wont|not work|working|load|show|render|match",
            "lol|haha*|lmao",
            "$ so|just? <task> it|that|this|the",
            "^ fix $",
            "^ fix the|this *? * $ we",
            "the bug|problem|issue",
            "twice|blurry|out_of_memory|403|404|500",
            "is|are|went red|down",
            "since the? last|yesterday|this_morning",
        ],
    ),
    (
        Cue::Feature,
        &[
            "<determiner> *? *? <interface> .. <must>|always|never",
            "^ <person> <must>|can|cant",
            "^ it|this|that|they should|shouldnt|needs_to",
            "^ the|this|that !is|thing .. should|shouldnt",
            "^ make it|the|this|them !a_rule|a_habit",
            "^ make sure the|it|this|that",
            "when|whenever|time the|a|someone user|users|*s",
            "click|clicks|clicked|clicking|clickable|tap|hover*|scroll*|be_visible|stay_visible",
            "in|on the|this *? *? game|ui|<interface>",
            "^ all|every|each|new? *? <interface>|password* <must>|needs|need|get|gets",
            "always|never be? show|shown|display*|hide|hidden|appear|render*|highlight*|redirect* \
                !me|your|the_diff|the_plan|secrets",
            "^ for|in|on the *? * flow|wizard|view|step|pdf|report $",
            "^ new *? <interface> :",
        ],
    ),
    (
        Cue::Task,
        &["^ <task>", "^ can|could|would you", "^ lets|i_need|we_need"],
    ),
    (
        Cue::NewWork,
        &[
            "^ add|implement|create|build|write|make|design|generate|draft a|an|me|some",
            "^ i|we need|want a|an",
        ],
    ),
    (
        Cue::Particular,
        &[
            "this|that|these|those function|method|test|line|loop|variable|query|case|bug|error|\
                call|one|two|<interface>",
            "line 1*|2*|3*|4*|5*|6*|7*|8*|9*",
            "we <dont>|never|always|only? !use|keep|put|write|name|follow|review|document * the|\
                this|1*|2*|3*|4*|5* !last|same|latest|whole|repository|standard",
            "in this handler|hook|class|block|view|controller",
            "^ use the new",
            "^ only|just <task>|touch the|this|that",
            "^ all the|these|those|of_the",
            "we <dont>|never|only show|handle|close|try|clear|reach",
        ],
    ),
];

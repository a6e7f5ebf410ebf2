//! Portuguese: its small words, and the classes of words that its cues are written with.
//!
//! Without accents, "é" is "e" and "nós" is "nos".

mod hints;
mod lasting;
mod passing;

use super::language::Language;
use super::phrases::Classes;

pub(super) static PORTUGUESE: Language = Language {
    telltales: "de|que|o|e|nao|em|para|pra|pro|da|na|os|um|uma|com|por|sempre|nunca|jamais|gente|\
        isso|aqui|nos|nas|dos|das|esse|essa|nesse|neste|sem|se|ao|tem|sao|todo|toda|todos|todas|\
        vc|voce|eu|usa|deve|regra|daqui|lembr*|*amos|*imos|*cao|*coes",
    shorthand: &[
        ("vc", "voce"),
        ("vcs", "voces"),
        ("pq", "porque"),
        ("q", "que"),
        ("n", "nao"),
        ("naum", "nao"),
        ("pra", "para"),
        ("p", "para"),
        ("tb", "tambem"),
        ("tbm", "tambem"),
        ("ta", "esta"),
        ("eh", "e"),
        ("agr", "agora"),
        ("hj", "hoje"),
        ("qdo", "quando"),
        ("qnd", "quando"),
        ("smp", "sempre"),
        ("td", "tudo"),
        ("agente", "gente"),
        ("pfv", "pf"),
        ("msg", "mensagem"),
    ],
    often_mistyped: &[
        "sempre",
        "nunca",
        "diante",
        "frente",
        "decidimos",
        "combinamos",
        "lembre",
        "lembra",
        "projeto",
        "padrao",
        "convencao",
    ],
    conjunctions: "mas|porque|pois|senao|porem",
    joiners: "e|entao",
    restarts: "ah|tambem|alias|depois|eu|lembra|lembre|olha|outra",
    fillers: "ok|e|mas|entao|ah|ei|olha|bom|beleza|blz|tambem|pf|por|favor|so|alias|ai|cara|\
        pessoal|opa|valeu|sim|serio|enfim|ademais|portanto|po|mano|tipo",
    empty_words: "o|a|os|as|um|uma|isso|isto|disso|nisso|esse|essa|este|esta|desse|dessa|ele|ela|\
        eles|elas|eu|me|voce|nos|gente|se|que|de|do|da|em|no|na|para|nao|nunca|jamais|sempre|mais|\
        faz|faca|fazer|fez|assim|jeito|forma|novo|vez|coisa|ser|foi|deve|tem|pode|quero|aqui|\
        agora|mesmo|repita|erro|certo|errado|perfeito|otimo|ficou|viu",
    tags: "ok|esta|beleza|blz|combinado|entendeu|entendido|viu|fechado|fechou",
    negations: "nao|nunca|jamais|sem|nem|nenhum|nenhuma|nada|ninguem|evit*|proibid*|vedado",
    classes: CLASSES,
    cues: [lasting::CUES, hints::CUES, passing::CUES],
    conditions: &["^ se|caso|quando|ao|antes|depois|em|no|na|nos|nas|sempre_que|toda_vez"],
    pointers: &[
        "isso|isto|disso|nisso|assim|ele|ela|eles|elas|nele|nela|neles|nelas",
        "desse|deste|dessa|desta jeito|forma|maneira",
    ],
    reasons: &[
        "porque|pois|senao|ja_que|uma_vez_que|por_causa|o_motivo|motivo|e_que|da_ultima_vez",
        "^ isso|isto|ele|ela|eles|elas|assim !<must>",
    ],
    asides: &[
        "de|daqui agora|hoje|aqui? em|para diante|frente",
        "a partir de agora|hoje",
        "doravante|por_favor|pf|valeu|obrigad*|no_futuro|para_o_futuro|pro_futuro|via_de_regra|\
            so_para_constar|para_constar|fyi|outra_coisa|mais_uma_coisa|para_nao_esquecer",
        "so? para voce? saber",
        "como regra geral?",
        "^ so que",
        "lembra|lembre|lembre-se sempre que|de_que",
        "lembra|lembre|lembre-se|lembrando|registra|registre|anota|anote|guarda|guarde|grava|\
            grave|tenha_em_mente ai|isso|disso|se? de_que|que|de?",
        "nao se? esqueca|esquece de_que|que|de|disso?",
        "nos|a_gente|o_time|a_equipe|ficou|foi|fica? <decided> que",
        "nos|a_gente|o_time|a_equipe|ficou|foi|fica? <decided> :",
        "a|o|nossa|nosso|nova? <policy>|decisao|lembrete|importante|obs .. :",
        "a|o? nossa|nosso? <policy>|decisao aqui? e que?",
        "eu? quero que voce?",
        "na|nas|da proxima|proximas vez|vezes|sessoes|conversas",
    ],
    instructions: &[
        "<must>|evit*|prefir*|proibid*|obrigatori*|nada_de|quero",
        "^ sempre|nunca|jamais|nao !*mos|e|esta|tem",
        "^ <practice>|pare|para_de|sem",
        "toda_vez|quando|antes_de",
    ],
    these_files: &[
        "<this>|<in_this> arquivo*|pasta*|diretorio*|modulo*|pacote*|componente*|ficheiro*",
    ],
};

const CLASSES: Classes = &[
    (
        "must",
        "deve|devem|devera|deverao|devemos|tem_que|tem_de|temos_que|precisa|precisam|nao_pode|\
            nao_podem|so_pode|so_podem",
    ),
    (
        "repo",
        "repo|repositorio|projeto|projetos|projecto|codebase|monorepo|time|equipe|equipa|empresa|\
            base_de_codigo",
    ),
    ("this", "este|esta|esse|essa|estes|estas|esses|essas"),
    (
        "in_this",
        "neste|nesta|nesse|nessa|nestes|nestas|nesses|nessas|deste|desta|desse|dessa",
    ),
    (
        "policy",
        "regra|convencao|politica|padrao|norma|lei|diretriz|combinado|acordo|pratica",
    ),
    (
        "decided",
        "decidimos|decidiu|decidi|decidido|combinamos|combinou|combinado|definimos|definiu|\
            definido|acordamos|acordado|padronizamos|padronizou|optamos|optou|escolhemos|escolheu|\
            adotamos|adotou|estabelecemos|convencionamos|deliberou|determinou|estabeleceu|\
            estabelecido|convencionado|convencionou-se|decidiu-se|decidiram|combinaram|definiram|\
            fechado",
    ),
    (
        "determiner",
        "o|a|os|as|um|uma|meu|minha|meus|minhas|<this>|isso|isto",
    ),
    (
        "pronoun",
        "eu|voce|ele|ela|eles|elas|nos|que|quem|qual|quais|como|onde|quando|se|mas|mais|depois|\
            antes",
    ),
    // A clause that starts with one of these has no kind of thing as its subject.
    (
        "specific",
        "<determiner>|<pronoun>|<task>|<practice>|<past>|<must>|nao|e|ok|entao|agora|ja|ainda|tem|\
            pode|vai|vamos|tudo|nada|porque|pois|mas|de|do|da|em|no|na|para|por|com|me|acho|\
            parece|preciso|quero|deixa|so",
    ),
    (
        "present",
        "sao|fica|ficam|vai|vao|mora|moram|usa|usam|segue|seguem|leva|levam|passa|passam|roda|\
            rodam|ganha|ganham|exige|exigem|precisa|precisam|sai|saem|entra|entram|comeca|comecam|\
            termina|terminam|pertence*",
    ),
    (
        "grammar",
        "<this>|que|se|quando|onde|como|eu|voce|ele|ela|isso|um|uma|esta|estao|foi|ja|ainda",
    ),
    (
        "past",
        "*ou|*ei|*ava|*avam|*aram|*eu|*iu|*bi|*di|*gui|*ci|*ti|*ri|foi|era|vi|fiz|tive|teve|tinha|\
            fez|deu|quis|entendi|consegui|pedi|disse|ouvi|mexi",
    ),
    // What people do to code as a matter of course, as an order.
    (
        "practice",
        "use|usa|usar|utilize|utiliza|mantenha|mantem|manter|coloque|coloca|escreva|escreve|rode|\
            roda|siga|segue|prefira|prefere|evite|evita|evitar|responda|responde|pergunte|\
            pergunta|faca|faz|trate|valide|nomeie",
    ),
    // What people ask to have done once.
    (
        "task",
        "corrig*|corrija|arrum*|consert*|adicion*|implement*|cria|crie|refator*|renomei*|remov*|\
            apag*|atualiz*|muda|mude|troca|troque|mova|move|revert*|desfaz|investig*|verific*|\
            veja|ve|mostr*|explic*|explique|roda|rode|termin*|gera|gere|revis*|abre|abra|tenta|\
            tente|procur*|lista|liste|ajust*|sobe|suba|tira|tire|faz|faca|escrev*|garant*|confer*|\
            confir*|melhor*|instal*|substitu*|limpa|limpe|extrai*|migra|migre|ajuda|olha|olhe|\
            testa|refaz",
    ),
    (
        "interface",
        "botao|botoes|modal|tela|pagina|menu|formulario|spinner|dropdown|tooltip|banner|popup|\
            rodape|cabecalho|icone|aba|janela|carrinho|grafico|usuario|usuarios|utilizador|\
            jogador|campo|card|cards|linha|senha*",
    ),
];

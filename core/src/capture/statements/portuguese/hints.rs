//! Portuguese phrases that only hint that something is meant to last.

use super::super::cues::Cue;
use super::super::language::Cues;

pub(super) const CUES: Cues = &[
    (
        Cue::NearRule,
        &[
            "migramos|mudamos|trocamos de|do|da|para|pro",
            "e|sao imutave*",
            "^ nao !temos|vamos|estamos|sabemos|conseguimos|precisamos *mos",
            "^ so|somente|apenas o|a ~ pode|escreve|acessa|chama|fala|mexe",
            "^ tudo|nada .. <must>|vai|passa|fica|pode",
            "e obrigatorio",
            "sao sempre|nunca",
            "^ aqui ~ so|sempre|nunca !<past> *a|*e",
        ],
    ),
    (
        Cue::Arrangement,
        &[
            "e|sao|esta|estao|fica|ficam sempre|so? gerad*|depreciad*|deprecad*|legado|congelad*|\
                armazenad*|guardad*|obsolet*|descontinuad*|escrit*|feit*|versionad*|gerenciad*|\
                mantid*|compartilhad*|imutave*",
            "em|e centavos|utc|ingles|portugues|snake_case|camelcase|kebab-case",
            "de_proposito|intencional|proposital",
            "passa|passam|vem pelo|pela|por|via",
            "e so com|via|pelo|pela|por|no|na|em",
            "^ !<specific> ~ so|sempre|nunca pelo|pela|via|por|com",
            "<repo>|aqui e !que|o|a|um|uma *",
            "e tudo",
            "segue|seguem o|a formato|padrao|convencao|guia",
            "significa|quer_dizer|pertence*",
            "nao|nunca|so sai|saem|entra|entram|roda|rodam|vai|vao|fica|ficam de|do|da|como|em|no|\
                na|para|hardcoded",
            "se faz|usa|instala|escreve|guarda|configura",
        ],
    ),
    (
        Cue::GenericSubject,
        &[
            "^ !<specific> ~ <present>",
            "^ os|as ~ <present>",
            "^ !<specific> ~ e pelo|pela|por|via|com|em|no|na|so|sempre",
            "^ !<specific> ~ sempre|nunca !<past> *",
            "^ ninguem|todo_mundo *a|*e",
            "^ o|a|os|as? nosso|nossa|nossos|nossas * .. <present>|e",
            "^ todo|toda|todos|todas|qualquer|cada * .. <present>",
            "aqui|nao|so|sempre se *a|*e|faz !<this>",
            "gente !<past>|sabe|tem|precisa|vai|esta|pode|quer|nao|ja|ainda *a|*e",
            "^ o|a ~ e so|sempre|com|via|pelo|pela",
        ],
    ),
    (
        Cue::Directive,
        &[
            "^ nao <practice>|mexa|mexe|edite|edita|altere|altera|commite|commita|crie|cria|\
                adicione|adiciona|quero|pode|deixe|deixa|suba|sobe",
            "^ use|usa|utilize|evite|evita|evitar|mantenha|nada_de|para_de|pare_de|chega_de|sem",
            "deve|devem|tem_que|tem_de|nao_entra|nao_podemos",
            "nao se *a|*e|faz",
            "^ solicito|peco|favor que|nao|utilizar|usar",
            "^ nao uses|facas|mexas|alteres|edites|apagues|apague|coloque|rode",
        ],
    ),
    (
        Cue::Workspace,
        &[
            "<in_this>|no_nosso|na_nossa|nos_nossos|em_todo_o|em_todo|aqui_no|aqui_na <repo>|\
                sistema|sistemas|app|firmware|site|produto",
            "no projeto|repo|repositorio|codigo|sistema|app todo|inteiro",
            "em todo|qualquer|nenhum lugar|lado|canto",
            "por aqui",
        ],
    ),
    (
        Cue::Reproach,
        &[
            "ja te? falei|disse|pedi|avisei isso|antes?",
            "quantas vezes",
            "voce vive|continua|insiste",
            "segunda|terceira|quarta|quinta vez",
        ],
    ),
    (
        Cue::Notice,
        &[
            "fyi|lembrete|para_voce_saber|para_saber|so_avisando|fica_sabendo|saiba_que|em_geral|\
                no_geral",
            "^ obs|importante|aviso|atencao|nota :",
        ],
    ),
    (
        Cue::Universal,
        &[
            "sempre|nunca|jamais|todo|toda|todos|todas|tudo|qualquer|cada|nenhum|nenhuma|ninguem|\
                nada|so|somente|apenas|exclusivamente|por_padrao|de_vez",
        ],
    ),
    (
        Cue::Ours,
        &[
            "nosso|nossa|nossos|nossas|aqui|gente|time|equipe|equipa|empresa",
            "<in_this> <repo>",
        ],
    ),
    (
        Cue::Rationale,
        &[
            "senao|exigencia|auditoria|juridico|contrato|compliance|licenca",
            "e por isso",
            "para nao *ar|*er|*ir",
            "depende|dependem disso|dele|dela|de",
            "toda|todas as? noite*|semana*|sexta*",
            "porque|pois|por_causa|ja_que",
        ],
    ),
    (
        Cue::Breadth,
        &[
            "em|para todo|toda|todos|todas|qualquer|nenhum|nenhuma|tudo !esses|essas *",
            "no|na|nos|nas|do|da|dos|das nosso|nossa|nossos|nossas",
            "aqui e|se|nao|so|sempre",
        ],
    ),
    (
        Cue::Contrast,
        &[
            "$ nao|nunca|nada_de|sem !sei|precisa *",
            "em_vez_de|ao_inves_de|e_nao",
        ],
    ),
    (
        Cue::Correction,
        &[
            "^ nao|errado|negativo $",
            "^ esta|isso_esta errado",
            "^ nao e assim",
            "^ isso|assim nao rola|serve|da|pode",
            "^ desfaz|desfaca|reverte isso",
            "^ assim nao",
            "^ nao nao",
        ],
    ),
    (
        Cue::Practice,
        &[
            "na_mao|a_mao|manualmente|direto|diretamente|sem_perguntar|convencao|estilo|lgpd|\
                requisito",
            "de_commit|commits|prs|comentarios|migrations|migration|respostas|dependencias|\
                segredos|funcoes|variaveis|componentes|endpoints|servicos|datas|dinheiro|emoji*|\
                main|master|producao|prod|dependencia",
        ],
    ),
    (
        Cue::Agenda,
        &["coisas|coisinhas|pontos|feedback|tarefas|pendencias|contexto|ps|ajustes .. :"],
    ),
    (
        Cue::Plea,
        &[
            "^ voce? pode|podes|poderia|consegue sempre|lembrar_que|parar_de",
            "diante|frente $ voce? pode|podes|poderia",
        ],
    ),
    (
        Cue::LookBack,
        &[
            "texto|mensagem|email|trecho acima",
            "o que isso|ele|eles significa|quer_dizer|querem_dizer",
            "^ resum*|traduz*|reescrev*|responde|responda isso|isto",
            "isso nos? afeta|impacta",
        ],
    ),
];

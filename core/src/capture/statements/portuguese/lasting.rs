//! Portuguese phrases that show that something is meant to last.

use super::super::cues::Cue;
use super::super::language::Cues;

pub(super) const CUES: Cues = &[
    (
        Cue::StandingTime,
        &[
            // From now.
            "de agora|hoje|aqui|ora em|para diante|frente",
            "daqui em|para|por a? diante|frente",
            "a_partir|apartir de agora|hoje|ja",
            "doravante|via_de_regra|como_regra|por_regra",
            "a partir desta|deste|dessa|desse data|momento|sprint",
            "com efeito imediato",
            "ate segunda ordem",
            // In the future.
            "^ no futuro !vamos|vai|vou|iremos|quero_ter|a_gente_vai",
            "da|na|nas|das|para|para_a|para_as|pras proxima|proximas vez|vezes|sessoes|conversas",
            "^ da|na|nas|para|pras proxima|proximas $",
            "futuras|proximas interacoes|respostas|entregas|alteracoes",
            "de futuro $",
            "^ de futuro",
            // This time and every other.
            "em todas|toda as? sessao|sessoes|conversa*",
            "vale para sempre|tudo|todo|toda|todos|todas|qualquer",
            "agora|hoje e sempre|no_futuro $",
            "nem hoje|agora nem depois|nunca|amanha",
            "seja em que|qual tarefa|for",
            "e em|nas|nos todas|todos? as|os? proxim*|futur*|seguintes $",
            "em qualquer tarefa|conversa|sessao",
        ],
    ),
    (
        Cue::Remember,
        &[
            // Remember, and do not forget.
            "^ lembra|lembre|lembre-se|lembra-te|lembrando|lembrar se|sempre? que|disso|disto|\
                de_que",
            "^ lembra|lembre|lembre-se se|sempre? $",
            "tenha|tem|mantenha isso|sempre? em mente",
            "nao se? esqueca|esquece que|disso|de_que",
            "tem|tenha sempre? presente|em_conta|em_atencao que",
            "^ nao te esquecas que|de_que|disso",
            "para voce? lembrar $",
            "^ decora|decore isso|ai",
            "^ nao se? esqueca|esquece $",
            // Write it down.
            "^ anota|anote|guarda|guarde|grava|grave|memoriza|memorize|registra|registre ai|isso|\
                isto|que|na_memoria",
            "^ anota|anote|memoriza|memorize $",
            "^ para constar|registro|ficar_registrado",
            "fica|fique registrado|anotado",
            "^ salva|salve|coloca|poe|adiciona isso? na sua|tua? memoria",
            "na sua|tua? memoria :",
            "^ toma|tome nota",
            "para que conste|fique",
            // Worth knowing later.
            "para_o_futuro|pro_futuro|para_referencia_futura",
            "^ fica|fique sabendo|a_saber|ciente",
            "^ saiba que",
            "licao aprendida",
            "^ uma coisa para|que voce? saber|lembrar|precisa_saber",
            "^ aprende|aprenda isso|uma_coisa",
        ],
    ),
    (
        Cue::Decision,
        &[
            "decidimos|combinamos|acordamos|padronizamos|optamos|escolhemos|adotamos|\
                estabelecemos|convencionamos|batemos_o_martelo",
            "definimos|fechamos|alinhamos|resolvemos que|com|em|usar|nao",
            "gente|time|equipe|equipa|pessoal|ficou|foi|fica|esta|eu ja? <decided>",
            "^ decidi que|usar",
            "decisao|decidido|combinado|definido .. :",
            "a|nossa decisao .. e|foi",
            "abandonamos|aposentamos|passamos_a_usar|passamos_a_exigir|paramos_de|deixamos_de|\
                banimos|proibimos",
            "deliberou|determinou|estabeleceu|decidiu|decidiram|definiu|definiram|decidiu-se|\
                convencionou-se que|por|pelo|pela",
            "tomamos|tomou|tomada a decisao",
            "bateu|bati o martelo",
            "^ a conclusao|consenso e|foi",
            "vamos padronizar|adotar|combinar",
            "agora e oficial|o_padrao",
            "descartamos .. de_vez|definitivamente",
        ],
    ),
    (
        Cue::Policy,
        &[
            "nossa|nosso <policy> .. e|sao",
            "^ e? a|o|uma|nova? <policy> nova|novo? do|da|de|<in_this>|no|na nosso|nossa? <repo>|\
                casa|ouro",
            "^ a|o? regra|convencao|politica|combinado|norma aqui|geral? e",
            "^ o? padrao aqui",
            "^ *? <policy>|regras|convencoes *? :",
            "e a|o|nossa|nosso? regra|convencao|politica $",
            "por convencao",
            "sem excecao|excecoes",
            "coisa|aviso|regra geral :",
            "e assim que a_gente|nos|se? faz|trabalha|fazemos|trabalhamos",
            "contra a nossa? politica|regra",
            "e ponto $",
            "e ponto final",
            "e|virou lei|regra $",
            "inegociavel",
            "cria|crie|pega|pegue|tenha o habito|costume",
            "^ acostume-se|acostuma-se|habitue-se|habitua-te a *ar|*er|*ir",
            "^ e nossa|nosso? <policy> aqui|do|da|nosso|nossa",
            "fica a regra",
        ],
    ),
    (
        Cue::Recurring,
        &[
            "sempre|toda_vez|todas_as_vezes|cada_vez que voce|for|*ar|*er|*ir|a_gente",
            "sempre|toda_vez|quando que? eu pedir|disser|falar",
            "^ quando|ao voce? for? *ar|*er|*ir um|uma|qualquer|algum*|*s",
            "antes|depois de cada|todo|qualquer",
            "sempre|toda_vez|cada_vez|quando que? fores|*ares|*eres|*ires",
            "tudo o? que voce? fizer|escrever|criar|gerar",
            "^ por padrao $",
            "^ se algum_dia|alguma_vez voce?",
            "^ em todas|todos as|os *s $",
        ],
    ),
    (
        Cue::Absolute,
        &[
            // Orders.
            "^ sempre|nunca|jamais me|se? !<past>|<determiner>|que|mais|da|esta|fica|retorna|\
                aparece|funciona|cai|vem|carrega|tem|e|no|na|em *",
            "^ <practice> sempre",
            "que voce? sempre|nunca use|faca|rode|responda|escreva",
            "quero|preciso|peco que voce? sempre|nunca",
            "lembra|lembre|lembre-se se? sempre_de|de_sempre|de_nunca",
            "^ nunca mais !<past> *",
            "^ nao quero mais ver|saber|que",
            "^ <task> sempre",
            "^ voce|tu nunca|jamais roda|mexe|faz|commita|edita|altera|apaga",
            "nao voltes|volte|volta|tornes|torne a",
            "faz|faca|faze sempre assim|isso",
            "^ voce? pode|podes sempre",
            "<in_this> <repo> sempre|nunca|jamais <practice>|<task>",
            // Obligations.
            "deve|devem|devemos|tem_que|temos_que *? sempre",
            "sempre|nunca|jamais <must>|pode|podem",
            "^ ninguem commita|mexe|faz|sobe|edita|roda|altera|pode|deve",
            // Emphasis.
            "em hipotese alguma|nenhuma",
            "de jeito nenhum",
            "$ sempre|nunca|jamais $",
            "sob nenhuma hipotese|circunstancia",
            "em nenhuma hipotese|circunstancia",
            "em caso algum|nenhum",
        ],
    ),
    (
        Cue::Habit,
        &[
            "usamos|utilizamos|seguimos|preferimos|evitamos|fazemos|mantemos|trabalhamos|\
                escrevemos|guardamos|armazenamos|suportamos|aceitamos|permitimos",
            "gente nao|so|sempre|nunca? usa|utiliza|segue|prefere|evita|faz|mantem|trabalha|\
                escreve|guarda|commita|roda|aceita|mexe",
            "gente|nos sempre|nunca !<past>",
            "aqui|<repo> a_gente|nos_*mos|nao_se|se_usa",
            "^ <this>|nosso|o_nosso <repo> nao|so? usa|segue|roda|exige",
            "gente nao|so !<past>|sabe|consegue|tem|precisa|vai|esta|pode|quer *a|*e",
            "e assim no|em|aqui",
            "gente !<past>|sabe|tem|precisa|vai|esta|pode|quer * so|sempre|nunca",
            "nao|so|sempre|nunca se usa|faz|commita|mexe|edita|altera|apaga",
            "^ so|nunca|sempre !temos|vamos|estamos|sabemos|conseguimos|precisamos|podemos *mos",
            "^ o|a? nosso|nossa time|equipe|equipa nao|so|sempre|nunca|usa|prefere",
            "gente !<past>|sabe|tem|precisa|vai|esta|pode|quer * o|a * sempre|nunca",
        ],
    ),
    (
        Cue::Preference,
        &[
            "prefiro !o|a|<this>|assim|isso",
            "gosto|odeio|detesto quando|que",
            "^ prefira|prefere|priorize|de_preferencia",
            "quero sempre",
            "gosto mais quando",
            "nao gosto de|quando !<this>|isso",
        ],
    ),
    (
        Cue::GenericRule,
        &[
            "^ todo|toda|todos|todas|qualquer|cada|nenhum|nenhuma|tudo_que|tudo_o_que|nada_que|\
                ninguem .. <must>|pode|vai|vao|fica|ficam|passa|passam|leva|usa|ganha|exige|segue",
            "^ !<specific> ~ devem|precisam|nao_podem|ficam|vao_para|vao_em|vao_no|vao_na|moram",
            "^ !<specific> ~ sempre|nunca fica|vai? em|no|na|com|via|pelo|pela",
            "^ !<specific> ~ fica|mora no|na|em|nos|nas|dentro",
            "^ !<specific> ~ tem_que|deve|nao_pode",
            "^ todo|toda|todos|todas|qualquer|cada|nenhum|nenhuma ~ <must>",
            "deverao ser|seguir|conter|usar|utilizar",
            "^ !<specific> ~ vai|vao|fica|ficam|passa|passam|comeca|comecam|leva|levam sempre",
            "^ !<specific> ~ sempre comeca*|termina*|leva*|passa* com|por|pelo|pela",
            "^ todo|toda ~ comeca|termina com",
        ],
    ),
    (
        Cue::Status,
        &[
            "fonte da|de verdade",
            "e|sao|esta|estao|fica|ficam|terminantemente proibid*|vedad*",
            "^ proibid*",
            "intocave*",
            "nao e permitido",
            "compete a|ao|somente|apenas|exclusivamente",
            "e de? responsabilidade do|da|exclusiva",
            "nao sao permitid*|aceit*",
            "time|equipe|equipa|pessoal .. e dono|dona|responsavel",
            "quem * .. e so|somente|apenas",
            "mais nenhum lugar|lado",
            "nenhum outro lugar",
        ],
    ),
];

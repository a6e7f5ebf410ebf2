//! Portuguese phrases that show that something is not meant to last, or is not stated at all.

use super::super::cues::Cue;
use super::super::language::Cues;

pub(super) const CUES: Cues = &[
    (
        Cue::Question,
        &[
            "^ qual|quais|quem_foi|quem_fez|onde|por_que|sera|cade|como_que|como_e|o_que|\
                voce_lembra|voce_sabe|devo|devemos_usar",
            "gostaria|queria|quero de? saber|entender",
            "^ existe|ha|tem algum*",
            "^ sabe|sabes|lembra|lembras-te se|onde|quando|qual",
            "^ e verdade que",
            "ou nao|depende|o_que $",
            "<decided> algo|alguma_coisa",
        ],
    ),
    (
        Cue::Hedge,
        &[
            "talvez|sera_que|quem_sabe|imagin*|suponha|supondo|hipoteticamente|nao_sei|idealmente|\
                um_dia|provavelmente",
            "^ e se",
            "se|caso|quando a_gente|nos? decid*|*assemos|*asse|*esse",
            "nao|nunca foi|esta|ficou? <decided>",
            "pensando|cogitando em|se",
            "poderia*|seria|deveriamos",
            "digamos|finge|faz_de_conta|em_duvida",
        ],
    ),
    (
        Cue::Mention,
        &[
            "dizendo|que_diz|que_diga|falando_que|avisando_que|explicando_que|segundo_o|segundo_a|\
                de_acordo_com|com_o_texto|a_frase",
            "doc|docs|documentacao|readme|comentario|erro|mensagem|artigo|ticket|issue|log|ele|\
                ela|alguem diz|disse|fala|falou|dizem|escreveu|recomenda",
            "^ traduz*|resum*|procur*|busca|busque",
            "^ escrev*|adicion*|cria|crie|coloca|coloque|gera|gere um|uma|o|a .. comentario|teste|\
                email|e-mail|mensagem|post|aviso|texto|secao que|sobre|para",
            "onde|quando|quem|porque|por_que a_gente? <decided>",
            "li|ouvi|vi que|num|em_um|dizer|falar !voce",
            "dizem|disseram|falaram que",
            "me disse|falou|disseram|falaram",
            "professor|colega|amigo|senior *? diz|disse|fala|falou|acha",
        ],
    ),
    (
        Cue::Paste,
        &[
            "email|e-mail|mensagem|ticket|issue|doc|documentacao|readme|artigo|post|texto|saida|\
                log|logs|trecho|ata|chamado do|da|que|abaixo .. :",
            "segue|colei|colando|copiei|encaminh* .. :",
            "diz|disse|escreveu|mandou|enviou|falou|respondeu|pediu|comentou .. :",
            "^ traduz*|resum*|revis*|leia|le .. :",
            "^ requisitos|criterios .. :",
            "apareceu|deu|recebi|saiu isso|isto|<this> .. :",
            "^ <task>|transform*|format* <this>|isso|isto .. :",
            "^ recebi|chegou isso|isto do|da|de",
        ],
    ),
    (
        Cue::Idiom,
        &[
            "como|de sempre",
            "nunca se sabe",
            "sempre bom",
            "nao|eu lembro",
            "do que nunca",
            "quase sempre|nunca",
            "brincadeira|zoeira",
            "minutos|horas|dias|semanas|meses|anos a partir de",
        ],
    ),
    (
        Cue::ThisTime,
        &[
            "por enquanto|ora|agora|hoje",
            "dessa|desta|essa|esta vez",
            "so hoje|agora",
            "temporariamente|e_temporari*|amanha|no_momento",
            "<in_this>|para_esse|para_essa|para_este|para_esta tarefa|task|pr|commit|caso|branch|\
                sessao|ticket|conversa|mudanca",
            "ainda|hoje|agora $",
            "ate eu|que|a_gente",
            "almoc*|adiar|remarcar",
            "enquanto eu|a_gente",
            "opcao 1|2|3|a|b|c",
            "antes de parar|continuar|terminar",
            "mover|mudar|passar|cancelar|fazer a demo|reuniao|daily|call|apresentacao",
        ],
    ),
    (
        Cue::Past,
        &[
            "antigamente|costumava*|usava*|no_passado|na_epoca|originalmente|anos_atras|em_199*|\
                em_200*|em_201*",
            "empresa|emprego|time|trampo antig*|anterior",
            "gente nunca|sempre? fazia|tinha|*ava",
        ],
    ),
    (
        Cue::Fault,
        &[
            "falha|falhando|quebrando|quebrad*|trava|travando|com_bug|da_erro|dando|errad*|estoura",
            "sempre|nunca retorna|aparece|carrega|vem|volta|funciona|termina|cai|quebra|chega|\
                dispara|mostra",
            "esta|estao|continua|fica|ficam *ndo",
        ],
    ),
    (
        Cue::Symptom,
        &[
            "ainda|lento|lenta|estranho|estranha|do_nada|as_vezes|vazio|vazia|nulo|null|undefined|\
                em_branco|parece|hoje|ontem|investig*|sumiu|some|somem",
            "nao funciona|carrega|aparece|abre|bate",
            "kkk*|haha*|rsrs*",
            "$ <task> isso|ele|ela|o|a",
            "o bug|problema",
            "duas_vezes|403|404|500",
        ],
    ),
    (
        Cue::Feature,
        &[
            "<determiner> <interface> .. <must>|sempre|nunca",
            "^ ele|ela|isso <must>",
            "^ o|a|<this> .. deveria|deve|precisa !ser_editad*|ser_alterad*|ser_commitad*",
            "^ faz|faca|deixa|deixe o|a|com_que|ele|ela",
            "quando|que o|a|um <interface>",
            "clic*|clique",
            "no jogo",
            "^ cada|todo|toda? <interface> <must>",
            "^ na|no|nessa|nesta nova|novo? <interface>",
            "sempre|nunca mostr*|exib*|escond*|apareca|redirecion* !me|para_mim|o_diff|o_plano",
        ],
    ),
    (
        Cue::Task,
        &["^ <task>", "^ pode|consegue|vamos|bora|preciso"],
    ),
    (
        Cue::NewWork,
        &[
            "^ adicion*|implement*|cria|crie|faz|faca|escrev*|gera|gere|monta|monte um|uma",
            "^ preciso|quero de? um|uma",
        ],
    ),
    (
        Cue::Particular,
        &[
            "<this>|<in_this> funcao|metodo|teste|linha|loop|variavel|query|bug|erro|<interface>",
            "linha 1*|2*|3*|4*|5*|6*|7*|8*|9*",
            "gente nao|so? * o|a|<this>|isso !ultim*|mesm*",
            "*mos <this>|isso",
            "^ so|apenas <task> o|a|<this>",
        ],
    ),
];

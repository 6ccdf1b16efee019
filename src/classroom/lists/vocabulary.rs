//! The words that lists use. All are written as [`plain`] gives them.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

/// What a heading says of its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    /// Beside one part of a name, this is often the other part, as in "Name; Vorname".
    Name,
    Given,
    /// It goes before the family name, as "van der" does.
    Prefix,
    Family,
    SecondFamily,
    OtherName,
    StudentId,
    /// A student id unless a better one is there, or it counts 1, 2, 3.
    Id,
    ClassNumber,
    /// A class number if the numbers are short, and otherwise like [`Id`](Self::Id).
    Number,
    Role,
    /// It is known to be neither a name nor a student id.
    Other,
}

#[rustfmt::skip]
const HEADINGS: [(Heading, &str); 12] = [
    (Heading::Name, "name names fullname displayname student students studentname studentsname studentfullname
        pupil pupils pupilname pupilsname learner learnername child childsname lastfirst legalname surnameforename
        englishname engname nameeng nameinenglish chinesename chiname namechi nameinchinese
        nom nomcomplet eleve eleves nomprenom nombre nombrecompleto apellidosynombre alumno alumnos alumnoa estudiante
        nome nomecompleto aluno naam leerling schuler schulerin schulername
        姓名 名字 學生姓名 学生姓名 中文姓名 英文姓名 中文名 英文名 中文名字 英文名字 學生 学生 氏名 名前 이름 성명"),
    (Heading::Given, "first firstname firstnames given givenname givennames forename forenames legalforename
        legalfirstname studentfirstname pupilfirstname prenom vorname rufname nombres voornaam roepnaam 名"),
    (Heading::Prefix, "tussenvoegsel tussenvoegsels voorvoegsel voorvoegsels namenszusatz"),
    (Heading::Family, "last lastname family familyname surname legalsurname legallastname studentlastname
        pupillastname nomdefamille nachname familienname apellido apellidos primerapellido apellido1
        apellidopaterno cognome sobrenome achternaam 姓 姓氏 성"),
    (Heading::SecondFamily, "segundoapellido apellido2 apellidomaterno"),
    (Heading::OtherName, "othername"),
    (Heading::StudentId, "studentid studentnumber studentnum studentno pupilid pupilnumber learnerid sisuserid sisid
        idnumber identifier uniqueuserid admissionnumber admissionno adno regno registrationnumber upn strn
        matricule numerodidentification matricula numerodeid idnummer matrikelnummer schulerid schulernummer
        leerlingnummer 學生編號 学生编号 註冊編號 學籍號 学籍号 學生證號 学籍番号"),
    (Heading::Id, "id userid"),
    (Heading::ClassNumber, "classno classnumber seat seatno seatnumber rollno rollnumber lfdnr
        班號 班号 座號 座号 序號 序号 出席番号"),
    (Heading::Number, "no nr num number nummer numero 學號 学号 編號 编号 番号 번호 학번"),
    (Heading::Role, "role roles usertype status rolle rollen rol 身份 身分 角色"),
    (Heading::Other, "email emailaddress emailadresse adressedecourriel direcciondecorreo username loginid sisloginid
        sourcedid password phone mobile telephone address middlename middlenames preferredname
        class form group groups section year yeargroup grade gradelevel reg house teacher tutor
        institution department sex gender dob dateofbirth birthdate score mark marks comment comments notes remarks
        lastdownloadedfromthiscourse klasse gruppen geschlecht geburtsdatum classe groupe groupes sexe grupo curso sexo
        klas groep geslacht turma 班別 班别 班級 班级 年級 年级 性別 性别 電郵 邮箱 電話 电话 出生日期 備註 备注"),
];

/// What a column of roles says of pupils. Teams makes everybody a presenter unless it is told not to.
const PUPILS: &str = "student students pupil learner attendee presenter member active enrolled
    teilnehmerin schuler schulerin etudiant eleve estudiante alumno leerling 學生 学生";

/// What it says of everybody else.
const OTHER_ROLES: &str = "teacher noneditingteacher editingteacher instructor ta staff aide administrator admin
    manager owner organizer organiser coorganizer observer designer proctor guardian parent relative
    tobedeleted inactive withdrawn left suspended trainerin lehrer lehrerin enseignant profesor docent
    老師 老师 教師 教师 家長 家长";

/// What systems put where a pupil's name would be.
const LABELS: &str = "total totals average classaverage count date points pointspossible teststudent studenttest
    males females boys girls gesamt summe anzahl totaal 合計 合计 總計 总计 總數 总数 人數 人数 總人數 总人数";

/// Lower case, with no accents, spaces or punctuation.
fn plain(text: &str) -> String {
    let letters = text.nfkd().filter(|c| c.is_alphanumeric());
    letters.nfc().collect::<String>().to_lowercase()
}

fn has(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|known| known == word)
}

impl Heading {
    pub(super) fn of(cell: &str) -> Option<Self> {
        // A wrong separator leaves several headings in one cell, or splits a heading in two.
        let (bare, _) = cell.split_once(['(', '（']).unwrap_or((cell, ""));
        let has_half_a_note = cell.contains(['(', '（']) != cell.contains([')', '）']);
        if has_half_a_note || (bare.contains([',', ';', '|']) && plain(bare) != "lastfirst") {
            return None;
        }
        // A heading may have a note in brackets, or be in two scripts, as "姓名 Name" is.
        let (latin, other): (String, String) = plain(bare).chars().partition(char::is_ascii);
        let forms = [plain(cell), plain(bare), other, latin];
        let exact = forms
            .iter()
            .find_map(|form| BY_WORD.get(form.as_str()).copied());
        // A system may put its own name first, as in "Arbor Student ID".
        exact.or_else(|| forms[1].ends_with("studentid").then_some(Self::StudentId))
    }

    pub(super) fn is_of_names(self) -> bool {
        matches!(self, Self::Name | Self::Given | Self::Family)
    }
}

static BY_WORD: LazyLock<HashMap<&str, Heading>> = LazyLock::new(|| {
    let words = |(heading, words): (_, &'static str)| {
        words.split_whitespace().map(move |word| (word, heading))
    };
    HEADINGS.into_iter().flat_map(words).collect()
});

/// Whether a role is a pupil's, or nothing if the word is not known.
pub(super) fn is_pupils_role(cell: &str) -> Option<bool> {
    let word = plain(cell);
    [(PUPILS, true), (OTHER_ROLES, false)]
        .into_iter()
        .find_map(|(words, is_pupil)| has(words, &word).then_some(is_pupil))
}

/// Whether this is a word such as "Total", with or without its figure.
pub(super) fn is_label(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    has(LABELS, plain(text).trim_end_matches(char::is_numeric)) || plain(first_word) == "total"
}

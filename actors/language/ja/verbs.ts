interface Forms {
  te: string;
  past: string;
  stem: string;
  plain: string;
  /** The imperative and the volitional. */
  urging: string;
}

/**
 * The endings that make a request, or lead on to the next clause. `_links` needs a next clause, and `_joins` allows one.
 * Negative and past endings are left out, so that they are never read. A statement in ます is only offered.
 */
const endings = ({ te, past, stem, plain, urging }: Forms): string =>
  `${te}<_afterTe>|(${urging})[よ|ぜ]|${plain}[こと|んだ|ように]|${past}<_afterPast>{#_links}|
   ${stem}(なさい[よ|ね]|な[よ]|ましょう[か{#_request}|ね|よ]|たまえ|ます{?})|${stem}{#_links}|${te.replace('て', 'と').replace('で', 'ど')}いて<_afterTe>|
   ${te.replace('て', 'ちゃ').replace('で', 'じゃ')}(って<_afterTe>|え|おう)`;

/** From the kana of the verb's row, in the order i, u, e, o. */
function godan([i, u, e, o]: string, te: string): string {
  const past = te.replace('て', 'た').replace('で', 'だ');
  const can = `${e}(ますか|る?){?}`;
  return `${endings({ te, past, stem: `${i}`, plain: `${u}`, urging: `${e}|${o}(う[か]|っか)` })}|${can}`;
}

export const verbEndings: Readonly<Record<string, string>> = {
  う: godan('いうえお', 'って'),
  く: godan('きくけこ', 'いて'),
  ぐ: godan('ぎぐげご', 'いで'),
  す: godan('しすせそ', 'して'),
  つ: godan('ちつてと', 'って'),
  ぶ: godan('びぶべぼ', 'んで'),
  む: godan('みむめも', 'んで'),
  る: godan('りるれろ', 'って'),
  一段: endings({ te: 'て', past: 'た', stem: '', plain: 'る', urging: 'ろ|よ|よう[か]|よっか' }),
  する: `[を](${endings({ te: 'して', past: 'した', stem: 'し', plain: 'する', urging: 'しろ|せよ|しよう[か]|しよっか' })}|
    (お願い[します|いたします|できますか|できる]|ください|願います|頼む|頼みます){#_request})`,
  行く: `行(${godan('きくけこ', 'って')})`,
  来る: `来(${endings({ te: 'て', past: 'た', stem: '', plain: 'る', urging: 'い|よう' })})`,
  _afterTe: `{#_joins}[みて|見せて|おいて|あげて|やって|いって|きて|来て|しまって|[い]て][から{#_links}|[も]いい[よ|ですよ]|<_favour>{#_request}|みよう[か]|みろ|こい|来い|おけ|ごらん|み|くんない{#_request}][ってば|ね|よ|や]`,
  _favour: `ください[な|ませ|ますか|ませんか]|下さい|くれ[る[か|かな|かい]|ない[か|かな]|ます[か]|ません[か]|へん[か]|ん[か]|い]|ちょうだい|頂戴|
    (もらえ|貰え|いただけ|頂け)(る[か|かな]|ない[か|かな|でしょうか]|ます[か|でしょうか]|ません[か])|
    (もらって|いただいて)[も](いい|よろしい)[ですか|かな|でしょうか]|(ほしい|欲しい|もらいたい|いただきたい)[です|な|んだけど|んですが|のですが]|もらおう[か]|(もらえ|いただけ|くれ)ると(助か(る|ります)|嬉しい[です]|ありがたい[です])`,
  _afterPast: 'ら|後[で|に|は]|のち[に]|上で|所で',
};

-- Letters whose capital is longer, the sigma that ends a word, and the spaces that part words.
SELECT upper('ταΐζω'), upper('և'), upper('ᾳᾼᾷ'), upper('ẖǰŉß'), upper('ﬃﬓ'), upper('ὒῤ');
SELECT lower('ΟΔΟΣ'), lower('ΟΔΟΣ-Α'), lower('ΟΔΟΣ Α'), lower('Α.Σ'), lower('Σ'), lower('ΑΣ.'), lower('ΑΣ,Α'), lower('1Σ'), lower('İΣ');
SELECT hex(initcap(concat('a', chr(133), 'b', chr(28), 'c', chr(160), 'd', chr(11), 'e', decode(unhex('E28087'), 'UTF-8'), 'f',
  decode(unhex('E280AF'), 'UTF-8'), 'g', decode(unhex('E28083'), 'UTF-8'), 'h')));

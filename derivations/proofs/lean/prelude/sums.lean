open Lean.Grind (Field IsCharP)
attribute [local instance] Lean.Grind.Ring.intCast
set_option autoImplicit false
set_option linter.unusedVariables false
set_option linter.unusedSectionVars false
set_option maxRecDepth 20000
set_option maxHeartbeats 4000000

namespace Olsproof

-- The numbers: any field of characteristic 0, such as the reals or the rationals.
variable {K : Type} [Field K] [IsCharP K 0]

/-! ## Notation for sums -/

/-- The sum of `m` terms, starting with `f a`. -/
def sumFrom (a : Int) (f : Int → K) : Nat → K
  | 0 => 0
  | m + 1 => sumFrom a f m + f (a + m)

/-- `f a + ... + f b`, which is 0 when `b < a`. -/
def sum (a b : Int) (f : Int → K) : K := sumFrom a f (b + 1 - a).toNat

macro "∑ " i:ident " from " a:term:max " to " b:term:max ", " body:term:67 : term =>
  `(sum $a $b fun ($i : Int) => $body)

-- An exponent is a natural number. Saying so spares Lean a long search.
macro_rules | `($base ^ $exponent:num) => `($base ^ ($exponent : Nat))

/-- Kronecker's delta. -/
def δ (i j : Int) : K := if i = j then 1 else 0

/-! ## Lemmas on fractions -/

/-- `t` is the fraction `p / q`. -/
structure Frac (t p q : K) : Prop where
  den : q ≠ 0
  eq : t * q = p

section
variable {a b p q r s g : K}

theorem Nonzero.mul (ha : a ≠ 0) (hb : b ≠ 0) : a * b ≠ 0 :=
  fun h => (Field.of_mul_eq_zero h).elim ha hb
theorem Nonzero.pow (ha : a ≠ 0) (m : Nat) : a ^ m ≠ 0 := fun h => ha (Field.of_pow_eq_zero a m h)
theorem Nonzero.factor (hp : p ≠ 0) (h : p = g * a) : a ≠ 0 := by grind
theorem Nonzero.int (m : Int) (h : m ≠ 0) : (m : K) ≠ 0 := by
  rw [Ne, IsCharP.intCast_eq_zero_iff 0]; omega
theorem Nonzero.nat (m : Nat) (h : m ≠ 0) : (OfNat.ofNat m : K) ≠ 0 := by
  rw [Ne, IsCharP.ofNat_eq_zero_iff 0]; omega

theorem Frac.self (a : K) : Frac a a 1 := ⟨Field.zero_ne_one.symm, Lean.Grind.Semiring.mul_one a⟩
theorem Frac.rewrite (h : a = b) (hb : Frac b p q) : Frac a p q := h ▸ hb
theorem Frac.neg (h : Frac a p q) : Frac (-a) (-p) q := ⟨h.den, by rw [← h.eq]; grobner⟩
theorem Frac.add (ha : Frac a p q) (hb : Frac b r s) : Frac (a + b) (p * s + r * q) (q * s) :=
  ⟨Nonzero.mul ha.den hb.den, by rw [← ha.eq, ← hb.eq]; grobner⟩
theorem Frac.sub (ha : Frac a p q) (hb : Frac b r s) : Frac (a - b) (p * s - r * q) (q * s) :=
  ⟨Nonzero.mul ha.den hb.den, by rw [← ha.eq, ← hb.eq]; grobner⟩
theorem Frac.addLike (ha : Frac a p q) (hb : Frac b r q) : Frac (a + b) (p + r) q :=
  ⟨ha.den, by rw [← ha.eq, ← hb.eq]; grobner⟩
theorem Frac.subLike (ha : Frac a p q) (hb : Frac b r q) : Frac (a - b) (p - r) q :=
  ⟨ha.den, by rw [← ha.eq, ← hb.eq]; grobner⟩
theorem Frac.mul (ha : Frac a p q) (hb : Frac b r s) : Frac (a * b) (p * r) (q * s) :=
  ⟨Nonzero.mul ha.den hb.den, by rw [← ha.eq, ← hb.eq]; grobner⟩
theorem Frac.mulWhole (ha : Frac a p 1) (hb : Frac b r s) : Frac (a * b) (p * r) s :=
  ⟨hb.den, by rw [← ha.eq, ← hb.eq]; grobner⟩
theorem Frac.pow (h : Frac a p q) (m : Nat) : Frac (a ^ m) (p ^ m) (q ^ m) :=
  ⟨Nonzero.pow h.den m, by rw [← h.eq, Lean.Grind.CommSemiring.mul_pow]⟩
theorem Frac.num (h : Frac a p q) (ha : a ≠ 0) : p ≠ 0 := h.eq ▸ Nonzero.mul ha h.den
theorem Frac.nonzero (h : Frac a p q) (hp : p ≠ 0) : a ≠ 0 := by have := h.eq; grind
theorem Frac.div (ha : Frac a p q) (hb : Frac b r s) (h : b ≠ 0) : Frac (a / b) (p * s) (q * r) :=
  ⟨Nonzero.mul ha.den (hb.num h), by rw [← ha.eq, ← hb.eq]; grind⟩
theorem Frac.cancel (h : Frac a p q) (ring : ∀ z, p - z * q = g * (r - z * s)) : Frac a r s := by
  have := h.den; have := h.eq; have := ring 0; have := ring 1
  constructor <;> grind
theorem Frac.trans (ha : Frac a p q) (hp : Frac p r s) : Frac a r (q * s) :=
  ⟨Nonzero.mul ha.den hp.den, by rw [← hp.eq, ← ha.eq]; grobner⟩
theorem Frac.quotient (h : Frac a p q) : a = p / q := by have := h.den; have := h.eq; grind
theorem Frac.regroup (ha : Frac a p (q * s)) (hb : Frac b p s) : a = b / q := by
  have := ha.den; have := ha.eq; have := hb.eq; grind
theorem Frac.whole (h : a = b / 1) : a = b := by grind
theorem Frac.equal (h : Frac (a - b) 0 q) : a = b := by have := h.den; have := h.eq; grind
theorem Frac.zero (h : Frac (a - b) p q) (hab : a = b) : p = 0 := by have := h.eq; grind
theorem Frac.root {m : Nat} (hp : p = 0) (hg : g ≠ 0) (ring : p = g * a ^ m) : a = 0 :=
  Field.of_pow_eq_zero a m ((Field.of_mul_eq_zero (ring ▸ hp)).resolve_left hg)
theorem Frac.reduce (h : Frac a p q) (hb : b = 0) (hs : s ≠ 0) (ring : s * p = g * b + r) :
    Frac a r (s * q) :=
  ⟨Nonzero.mul hs h.den, by have := h.eq; grobner⟩
end

/-! ## Lemmas on sums -/

/-- `L` is linear. -/
structure Linear {ι : Type} (L : (ι → K) → K) : Prop where
  add : ∀ f g : ι → K, L (fun i => f i + g i) = L f + L g
  scale : ∀ (c : K) (f : ι → K), L (fun i => c * f i) = c * L f

section
variable {ι : Type} {L : (ι → K) → K} {f g : ι → K} {c r : K}

theorem Linear.first (h : Linear L) : L (fun i => c * f i) = c * L f := h.scale c f
theorem Linear.next (h : Linear L) (hg : L g = r) : L (fun i => g i + c * f i) = r + c * L f := by
  rw [h.add, h.scale, hg]
theorem Linear.over (h : Linear L) (hg : L g = r) : L (fun i => g i / c) = r / c := by
  simp only [Field.div_eq_mul_inv, Lean.Grind.CommSemiring.mul_comm _ c⁻¹, h.scale, hg]
end

section
variable {a b c : Int} {f g : Int → K}

theorem Sum.empty (h : b < a) : sum a b f = 0 := by
  rw [sum, show (b + 1 - a).toNat = 0 by omega, sumFrom]
theorem Sum.last (h : a ≤ b ∧ c = b - 1) : sum a b f = sum a c f + f b := by
  rw [sum, show (b + 1 - a).toNat = (c + 1 - a).toNat + 1 by omega, sumFrom, sum]
  congr 2; omega
theorem Sum.limits {d : Int} (h : a = c ∧ b = d) : sum a b f = sum c d f := by rw [h.1, h.2]
theorem Sum.extend (h : a ≤ c ∧ b = c - 1) : sum a b f = sum a c f - f c := by
  rw [Sum.last h]; grobner
theorem Sum.induct {P : Int → Prop} (a : Int) (empty : ∀ b, b < a → P b)
    (step : ∀ b, a ≤ b → P (b - 1) → P b) (b : Int) : P b :=
  if h : b < a then empty b h else step b (by omega) (Sum.induct a empty step (b - 1))
termination_by (b + 1 - a).toNat
theorem Sum.congr (h : ∀ i, a ≤ i ∧ i ≤ b → f i = g i) : sum a b f = sum a b g := by
  induction b using Sum.induct a with
  | empty b hb => rw [Sum.empty hb, Sum.empty hb]
  | step b hb ih =>
    rw [Sum.last ⟨hb, rfl⟩, Sum.last ⟨hb, rfl⟩, h b (by omega), ih fun i hi => h i (by omega)]
theorem Sum.linear : Linear (K := K) (sum a b) := by
  induction b using Sum.induct a with
  | empty b hb => constructor <;> intros <;> simp only [Sum.empty hb] <;> grobner
  | step b hb ih =>
    constructor <;> intros <;> simp only [Sum.last ⟨hb, rfl⟩, ih.add, ih.scale] <;> grobner
theorem Sum.telescope (F : Int → K) (h : ∀ i, a ≤ i ∧ i ≤ b → f i = F i - F (i - 1))
    (hab : a ≤ b + 1 ∧ c = a - 1) : sum a b f = F b - F c := by
  induction b using Sum.induct a with
  | empty b hb => rw [Sum.empty hb, show b = c by omega]; grobner
  | step b hb ih =>
    rw [Sum.last ⟨hb, rfl⟩, h b (by omega), ih (fun i hi => h i (by omega)) (by omega)]; grobner
theorem Sum.count (h : 0 ≤ b) : sum 1 b (fun _ => (1 : K)) = b := by
  rw [Sum.telescope (c := 0) (fun i => (i : K)) (by grind) (by omega)]; grind
theorem Sum.split {s : Int} (h : s ≤ a ∧ a ≤ b + 1 ∧ c = a - 1) :
    sum a b f = sum s b f - sum s c f :=
  Sum.telescope (fun i => sum s i f)
    (fun i hi => by rw [Sum.last (b := i) ⟨by omega, rfl⟩]; grobner) (by omega)
theorem Sum.cut {d : Int} (h : a ≤ d ∧ c ≤ b ∧ d = c + 1) : sum a b f = sum a c f + sum d b f := by
  rw [Sum.split (a := d) (s := a) (c := c) (by omega)]; grobner
theorem Sum.head (h : a ≤ b ∧ c = a + 1) : sum a b f = f a + sum c b f := by
  rw [Sum.split (a := c) (s := a) (c := a) (by omega), Sum.last (b := a) ⟨by omega, rfl⟩,
    Sum.empty (b := a - 1) (by omega)]; grobner
theorem Sum.shift (s : Int) : sum a b f = sum (a + s) (b + s) fun i => f (i - s) := by
  rw [sum, sum, show b + s + 1 - (a + s) = b + 1 - a by omega]
  induction (b + 1 - a).toNat with
  | zero => rfl
  | succ m ih => rw [sumFrom, sumFrom, ih]; congr 2; omega
theorem Sum.fold {t : Int → Int → K} : sum 1 b (fun i => f i * sum 1 b (t i))
    = sum 1 b fun i => sum 1 (i - 1) (fun j => f i * t i j + f j * t j i) + f i * t i i := by
  induction b using Sum.induct 1 with
  | empty b hb => rw [Sum.empty hb, Sum.empty hb]
  | step b hb ih =>
    simp only [Sum.last ⟨hb, rfl⟩, ← ih]
    simp only [Lean.Grind.Semiring.left_distrib, Sum.linear.add, Sum.linear.scale]; grobner
theorem Sum.miss (h : c < a ∨ b < c) : sum a b (fun i => f i * δ i c) = 0 := by
  rw [Sum.congr (g := fun i => 0 * f i) (by grind [δ]), Sum.linear.scale]; grobner
theorem Sum.sift (h : a ≤ c ∧ c ≤ b) : sum a b (fun i => f i * δ i c) = f c := by
  rw [Sum.telescope (fun i => if i < c then 0 else f c) (by grind [δ]) ⟨by omega, rfl⟩]; grind

theorem Delta.same (h : a = b) : (δ a b : K) = 1 := if_pos h
theorem Delta.apart (h : a ≠ b) : (δ a b : K) = 0 := if_neg h
theorem Delta.congr {d : Int} (h : a = b ↔ c = d) : (δ a b : K) = δ c d := by simp only [δ, h]
end

/-! ## Tools for concrete data -/

/-- A column with these values in rows 1, 2, ..., and with 0 in all others. -/
def column {α : Type} [Inhabited α] (values : List α) (i : Int) : α :=
  if i < 1 then default else values.getD (i - 1).toNat default

instance (a b : Int) (P : Int → Prop) [DecidablePred P] : Decidable (∀ i, a ≤ i ∧ i ≤ b → P i) :=
  decidable_of_iff (∀ m : Nat, m < (b + 1 - a).toNat → P (a + m))
    ⟨fun h i hi => (show a + (i - a).toNat = i by omega) ▸ h (i - a).toNat (by omega),
      fun h m hm => h _ (by omega)⟩

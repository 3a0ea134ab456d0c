#include "odds/linear.h"

#include <algorithm>
#include <cmath>

#include "odds/count.h"

namespace muster::odds {
namespace {

__extension__ using SignedDoubleWord = __int128;

// Far enough below 2^60 for the primes after it to be below 2^60 too.
constexpr uint64_t first_prime = 1'000'000'000'000'000'003;
constexpr size_t bits_a_digit = 59;

size_t bits_in(const Integer& number) { return mpz_sizeinbase(number.get_mpz_t(), 2); }

Integer size_of(const LinearForm& form) {
  Integer size = 0;
  for (const Term& term : form) size += abs(term.factor);
  return size;
}

ModularFactors factors_of(const std::vector<LinearForm>& rows, Budget& budget, const Span& place) {
  for (Integer prime(static_cast<unsigned long>(first_prime));;
       mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t())) {
    ModularFactors::Matrix matrix(rows.size());
    for (size_t row = 0; row < rows.size(); ++row) {
      budget.spend(100 + 100 * rows[row].size(), place);
      for (const Term& term : rows[row]) {
        matrix[row].push_back({term.unknown, mpz_fdiv_ui(term.factor.get_mpz_t(), prime.get_ui())});
      }
    }
    if (auto factors = ModularFactors::of(std::move(matrix), prime.get_ui(), budget, place))
      return std::move(*factors);
  }
}

// The denominator of the one fraction that is `residue` modulo `modulus` and whose numerator has at most
// so many bits.
Integer denominator_of(Integer residue, Integer modulus, size_t numerator_bits, Budget& budget,
                       const Span& place) {
  Integer before = 0;
  Integer factor = 1;
  Integer quotient;
  while (bits_in(residue) > numerator_bits) {
    budget.spend(80 + 3 * words_in(modulus), place);
    mpz_tdiv_qr(quotient.get_mpz_t(), modulus.get_mpz_t(), modulus.get_mpz_t(), residue.get_mpz_t());
    mpz_submul(before.get_mpz_t(), quotient.get_mpz_t(), factor.get_mpz_t());
    modulus.swap(residue);
    before.swap(factor);
  }
  return abs(factor);
}

// Usually the first fraction shows the whole denominator, and the rest cost one multiplication each.
Fractions fractions_of(const std::vector<Integer>& residues, const Integer& modulus, size_t numerator_bits,
                       Budget& budget, const Span& place) {
  Fractions fractions;
  const auto numerator_of = [&](const Integer& residue) {
    budget.spend(4 * product_work(words_in(modulus), words_in(fractions.denominator)), place);
    Integer numerator = residue * fractions.denominator;
    mpz_fdiv_r(numerator.get_mpz_t(), numerator.get_mpz_t(), modulus.get_mpz_t());
    return 2 * numerator > modulus ? Integer(numerator - modulus) : numerator;
  };
  for (const Integer& residue : residues) {
    const Integer more = denominator_of(abs(numerator_of(residue)), modulus, numerator_bits, budget, place);
    if (more != 1) {
      fractions.denominator *= more;
      budget.spend(fractions.numerators.size() * product_work(words_in(modulus), words_in(more)), place);
      for (Integer& numerator : fractions.numerators) numerator *= more;
    }
    fractions.numerators.push_back(numerator_of(residue));
  }
  return fractions;
}

}  // namespace

// Gives the solution's digits in base p, lowest first. What the digits so far leave of a row's right-hand
// side is `large + carry`: a row of small factors works on the carry alone, in machine words.
class LinearSystem::Lifting {
 public:
  Lifting(const LinearSystem& system, std::vector<Integer> right)
      : system_(system),
        large_(std::move(right)),
        carries_(large_.size()),
        digits_(large_.size()),
        small_rows_(large_.size()) {
    for (size_t row = 0; row < large_.size(); ++row) {
      if (bits_in(size_of(system.rows_[row])) > 61) continue;
      for (const Term& term : system.rows_[row])
        small_rows_[row].emplace_back(term.unknown, term.factor.get_si());
    }
  }

  const std::vector<uint64_t>& next_digits() {
    const uint64_t prime = system_.factors_.prime();
    const auto signed_prime = static_cast<int64_t>(prime);
    for (size_t row = 0; row < digits_.size(); ++row) {
      mpz_ptr large = large_[row].get_mpz_t();
      lang::meter.work += 4 * mpz_size(large);
      if (small_rows_[row].empty()) {
        digits_[row] = mpz_fdiv_ui(large, prime);
        continue;
      }
      if (mpz_sgn(large) != 0) carries_[row] += static_cast<int64_t>(mpz_fdiv_q_ui(large, large, prime));
      const int64_t digit = carries_[row] % signed_prime;
      digits_[row] = digit < 0 ? digit + signed_prime : digit;
    }
    system_.factors_.solve(digits_);
    for (size_t row = 0; row < digits_.size(); ++row)
      small_rows_[row].empty() ? lift_large(row) : lift_small(row);
    return digits_;
  }

 private:
  void lift_small(size_t row) {
    SignedDoubleWord rest = carries_[row];
    for (const auto& [unknown, factor] : small_rows_[row]) {
      rest -= SignedDoubleWord{factor} * static_cast<int64_t>(digits_[unknown]);
    }
    carries_[row] = static_cast<int64_t>(rest / static_cast<int64_t>(system_.factors_.prime()));
  }

  void lift_large(size_t row) {
    mpz_ptr large = large_[row].get_mpz_t();
    for (const Term& term : system_.rows_[row])
      mpz_submul_ui(large, term.factor.get_mpz_t(), digits_[term.unknown]);
    lang::meter.work += system_.rows_[row].size() * (20 + mpz_size(large));
    mpz_divexact_ui(large, large, system_.factors_.prime());
  }

  const LinearSystem& system_;
  std::vector<Integer> large_;
  std::vector<int64_t> carries_;
  std::vector<uint64_t> digits_;
  std::vector<std::vector<std::pair<uint32_t, int64_t>>> small_rows_;  // empty for a row of large factors
};

LinearSystem::LinearSystem(std::vector<LinearForm> rows, Budget& budget, const Span& place)
    : rows_(std::move(rows)), factors_(factors_of(rows_, budget, place)), budget_(budget), place_(place) {
  double bits = 0;
  for (uint32_t row = 0; row < rows_.size(); ++row) {
    bits += Count(std::ranges::find(rows_[row], row, &Term::unknown)->factor).bits();
  }
  determinant_bits_ = static_cast<size_t>(bits) + 2;
}

Fractions LinearSystem::solve(std::vector<Integer> right, const std::vector<LinearForm>& wanted) const {
  Integer right_size = 0;
  for (const Integer& value : right) right_size += abs(value);
  size_t form_bits = 0;
  size_t form_terms = 0;
  for (const LinearForm& form : wanted) {
    form_bits = std::max(form_bits, bits_in(size_of(form)));
    form_terms += form.size();
  }
  const size_t numerator_bits = determinant_bits_ + bits_in(right_size) + form_bits;
  const size_t digits = (numerator_bits + determinant_bits_ + 2) / bits_a_digit + 1;
  const uint64_t work_each = 45 * rows_.size() + (factors_.entries() > 100'000 ? 7 : 3) * factors_.entries() +
                             15 * form_terms + (wanted.size() + 1) * (40 + 2 * digits);
  budget_.foresee(static_cast<double>(work_each + 60 * digits) * static_cast<double>(digits),
                  static_cast<double>(wanted.size() * digits * 2 * lang::word_bytes), place_);

  Lifting lifting(*this, std::move(right));
  std::vector<Integer> residues(wanted.size());
  Integer modulus = 1;
  Integer sum;
  for (size_t digit = 0; digit < digits; ++digit) {
    budget_.spend(work_each, place_);
    const std::vector<uint64_t>& values = lifting.next_digits();
    for (size_t i = 0; i < wanted.size(); ++i) {
      sum = 0;
      for (const Term& term : wanted[i])
        mpz_addmul_ui(sum.get_mpz_t(), term.factor.get_mpz_t(), values[term.unknown]);
      mpz_addmul(residues[i].get_mpz_t(), modulus.get_mpz_t(), sum.get_mpz_t());
    }
    modulus *= static_cast<unsigned long>(factors_.prime());
  }
  return fractions_of(residues, modulus, numerator_bits, budget_, place_);
}

}  // namespace muster::odds

// Tracks a moving body, as a user of Eigen writes it. The benchmark times its
// compilation, and does not run it.

#include <Eigen/Dense>

#include <vector>

using namespace Eigen;

/// A Kalman filter over position and velocity.
class Tracker {
public:
  void predict(double Step);
  void observe(const Vector3d &Position, const Matrix3d &Noise);

private:
  using State = Matrix<double, 6, 1>;
  using Square = Matrix<double, 6, 6>;

  State Mean = State::Zero();
  Square Covariance = Square::Identity();
};

void Tracker::predict(double Step) {
  Square Motion = Square::Identity();
  Motion.topRightCorner<3, 3>() = Step * Matrix3d::Identity();
  Mean = Motion * Mean;
  Covariance = Motion * Covariance * Motion.transpose();
  Covariance.diagonal().array() += 0.01 * Step;
}

void Tracker::observe(const Vector3d &Position, const Matrix3d &Noise) {
  Matrix3d Spread = Covariance.topLeftCorner<3, 3>() + Noise;
  Matrix<double, 6, 3> Gain = Covariance.leftCols<3>() * Spread.inverse();
  Mean += Gain * (Position - Mean.head<3>());
  Covariance -= Gain * Covariance.topRows<3>();
}

Isometry3d interpolate(const Isometry3d &From, const Isometry3d &To,
                       double Part) {
  Quaterniond Start(From.linear()), End(To.linear());
  Isometry3d Pose = Isometry3d::Identity();
  Pose.translate((1 - Part) * From.translation() + Part * To.translation());
  return Pose.rotate(Start.slerp(Part, End));
}

/// The least-squares polynomial through samples of time and height.
VectorXd fitPath(const std::vector<Vector2d> &Samples, int Degree) {
  MatrixXd Powers = MatrixXd::Ones(Samples.size(), Degree + 1);
  VectorXd Heights(Samples.size());
  for (Index Row = 0; Row != Powers.rows(); ++Row) {
    Heights(Row) = Samples[Row].y();
    for (int Column = 1; Column <= Degree; ++Column)
      Powers(Row, Column) = Powers(Row, Column - 1) * Samples[Row].x();
  }
  MatrixXd Normal = Powers.transpose() * Powers;
  return Normal.ldlt().solve(Powers.transpose() * Heights);
}
